// Checking and describing parameters by nextflow_schema.json, without a plugin.

include { locate } from './files'

def schemaGroups() {
    new groovy.json.JsonSlurper().parseText(projectDir.resolve('nextflow_schema.json').text)['$defs'].values()
}

def schemaRules() {
    schemaGroups().collectEntries { group -> group['properties'] }
}

def helpText() {
    def groups = schemaGroups().collect { group ->
        def lines = group['properties'].collect { name, rule ->
            def choices = rule['enum'] ? " One of ${rule['enum'].join(', ')}." : ''
            def fallback = rule['default'] ? " [default: ${rule['default']}]" : ''
            "  --${name.padRight(16)} ${rule.description}${choices}${fallback}"
        }
        ([group.title] + lines).join('\n')
    }
    def usage = 'nextflow run . --input samplesheet.csv --chrom_sizes genome.chrom.sizes --motifs motifs.bed'
    (["${workflow.manifest.description}\n\n  ${usage}"] + groups).join('\n\n')
}

// Every parameter in its declared type. Nextflow passes text or numbers, depending on its version.
def checkedParameters(typed) {
    def rules = schemaRules()
    def values = typed.findAll { name, value -> value != null && !name.startsWith('config_profile_') }
    def texts = values.collectEntries { name, value -> [name, value instanceof List ? value.join(',') : value.toString()] }
    def faults = texts.collect { name, text -> rules[name] ? fault(name, text, rules[name]) : unknown(name, rules.keySet()) }
    if (!texts.input) {
        faults.add('--input is needed: the samplesheet.')
    }
    if (!texts.chrom_sizes && !texts.fasta) {
        faults.add('--chrom_sizes is needed, unless --fasta is given.')
    }
    refuse(faults.findAll())
    rules.collectEntries { name, rule -> [name, texts[name] == null ? null : converted(texts[name], rule)] }
}

// The list of files that each parameter names. --model names none where it is a built-in model.
def parameterFiles(values) {
    def faults = []
    def named = schemaRules().findAll { name, rule -> rule.format == 'file-path' && values[name] != null }
    def files = named.collectEntries { name, _rule ->
        def found = typedPaths(name, values[name]).collect { path ->
            def one = locate(path, launchDir)
            if (one != null && !one.isDirectory()) {
                return one
            }
            faults.add(name == 'model' ? null : "--${name}: there is no file ${path}")
            null
        }
        [name, found.findAll { one -> one != null }]
    }
    refuse(faults.findAll())
    files
}

def typedPaths(name, text) {
    name == 'compare' ? text.tokenize(',').collect { path -> path.trim() } : [text]
}

// The parameters for the results, which are passed on: a URL loses its login, query and fragment.
def withoutSecrets(values) {
    def named = schemaRules().findAll { name, rule -> rule.format?.endsWith('-path') && values[name] != null }
    values + named.collectEntries { name, _rule ->
        def paths = typedPaths(name, values[name]).collect { path ->
            path.contains('://') ? path.replaceAll(/(?<=:\/\/)[^\/?#]*@|[?#].*/, '') : path
        }
        [name, paths.join(',')]
    }
}

def refuse(faults) {
    if (faults) {
        error(faults.join('\n') + '\nRun with --help to list the parameters.')
    }
}

def unknown(name, known) {
    def spelt = name.replaceAll(/(?<=[a-z])([A-Z])/, '_$1').replace('-', '_').toLowerCase()
    def near = spelt in ['resume', 'profile'] ? "-${spelt}, with one hyphen" : known.toList().closest(spelt).collect { one -> "--${one}" }.join(' or ')
    "--${name} is not a parameter." + (near ? " Did you mean ${near}?" : '')
}

def fault(name, text, rule) {
    if (rule.type == 'boolean') {
        return text in ['true', 'false'] ? null : "--${name} takes true or false, not '${text}'."
    }
    if (text.trim() in ['', 'true']) {
        return "--${name} needs a value."
    }
    def wanted = rule.type == 'string' ? wantedText(text, rule) : wantedNumber(text, rule)
    wanted ? "--${name} must be ${wanted}, not '${text}'." : null
}

def wantedText(text, rule) {
    if (rule['enum'] && !(text.toLowerCase() in rule['enum'])) {
        return "one of ${rule['enum'].join(', ')}"
    }
    rule.pattern && !(text ==~ rule.pattern) ? "written like ${rule.examples.join(' or ')}" : null
}

def wantedNumber(text, rule) {
    def number = text.isBigDecimal() ? text.toBigDecimal() : null
    def whole = rule.type == 'integer'
    def largest = rule.maximum ?: Integer.MAX_VALUE
    def fits = number != null && number >= rule.minimum && number <= largest && (!whole || number == number.intValue())
    fits ? null : "a ${whole ? 'whole ' : ''}number from ${rule.minimum} to ${largest}"
}

def converted(text, rule) {
    if (rule.type == 'string') {
        return rule['enum'] ? text.toLowerCase() : text
    }
    rule.type == 'boolean' ? text == 'true' : rule.type == 'integer' ? text.toBigDecimal().intValue() : text.toDouble()
}
