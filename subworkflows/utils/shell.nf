// Writing command lines. Whatever a user typed reaches a script only through quote().

def quote(word) {
    "'" + word.toString().replace("'", "'\\''") + "'"
}

// Nextflow hands a task one staged file bare, and several as a list.
def listed(value) {
    value instanceof Collection ? value.toList() : value == null ? [] : [value]
}

// [min_pets: 2, hic: [a, b], model: null] becomes --min-pets='2' --hic='a' --hic='b'.
def asOptions(values) {
    values
        .collectMany { name, value -> listed(value).collect { one -> "--${name.replace('_', '-')}=${quote(one)}" } }
        .join(' ')
}

// The option names[i] for each files[i].
def fileOptions(names, files) {
    [names, listed(files)].transpose().collect { name, path -> asOptions([(name): path]) }.join(' ')
}

// Samplesheet rows with the paths at which this task finds their files. See withFiles().
def stagedRows(rows, files) {
    rows.collect { row ->
        def path = row.file == null ? 'no-such-file' : listed(files)[row.file].toString() + row.inside
        row.subMap(['sample', 'type', 'assay', 'format', 'line', 'label']) + [path: path]
    }
}

def writeRows(rows, files) {
    "printf %s ${quote(groovy.json.JsonOutput.toJson(stagedRows(rows, files)))} > rows.json"
}

// A task's tag ends up in job scripts and job names.
def asTag(job) {
    job.id.replaceAll(/[^A-Za-z0-9.+-]/, '_').take(60)
}
