// Finding the user's files and making them safe to stage.

// The file that `typed` names, relative to `folder`, or null. Wildcards are ordinary characters.
def locate(typed, folder) {
    try {
        def path = typed ==~ /(?s)(\/|\w+:\/\/).*/ ? file(typed, glob: false) : folder.resolve(typed)
        return path.exists() ? stageable(path) : null
    }
    catch (java.nio.file.InvalidPathException _problem) {
        error("${typed}: Java cannot name this file in your locale. Run again with LC_ALL=C.UTF-8.")
    }
    catch (java.net.URISyntaxException problem) {
        error("${typed}: this is no valid URL (${problem.reason.toLowerCase()}). Write a space as %20.")
    }
}

// Nextflow's own job scripts let the shell expand $, *, [ and the like in the paths that they
// stage, after following links. A file under such a path is staged from a copy.
def stageable(path) {
    def odd = /[^\p{L}\p{M}\p{N} _.+=@%()'&~\/-]/
    def source = path.scheme == 'file' ? path.toRealPath() : path
    def stagedFrom = path.scheme == 'file' ? source.toString() : ''
    if (path.isDirectory() || (stagedFrom + path.name).find(odd) == null) {
        return path
    }
    def version = "${source.toUriString()} ${source.size()} ${source.lastModified()}".md5()
    def copy = workflow.workDir.resolve("copies/${version}/${path.name.replaceAll(odd, '_')}")
    if (!copy.exists()) {
        copy.parent.mkdirs()
        source.copyTo(copy.resolveSibling("${UUID.randomUUID()}.partial")).moveTo(copy)
    }
    copy
}

// Turn each [job] of a channel into [job, the files of its samplesheet rows].
def withFiles(entries, run) {
    entries.map { entry -> locateRows(entry[0], run.sheetFolder) }
}

// Each row gains its file's place in the list (null where the file is missing, for the check to
// report) and `inside`, the end of x.mcool::/resolutions/N.
def locateRows(job, sheetFolder) {
    def files = []
    def rows = job.rows.collect { row ->
        def inside = (row.type == 'hic' ? row.path.find(/::[\w\/]*$/) : null) ?: ''
        def found = locate(row.path.take(row.path.size() - inside.size()), sheetFolder)
        if (found != null) {
            files.add(found)
        }
        row + [file: found == null ? null : files.size() - 1, inside: inside]
    }
    [job + [rows: rows], files]
}

// [names, files], one of each for every file that the user gave to the parameters `names`.
def given(run, names) {
    def present = names.findAll { name -> run.files[name] }
    [present.collectMany { name -> [name] * run.files[name].size() }, present.collectMany { name -> run.files[name] }]
}

// The folder of a task's results, from any file in it. No sample's name starts with an underscore.
def resultsFolder(path) {
    path.name == '_results' ? path : resultsFolder(path.parent)
}

def readJson(path) {
    new groovy.json.JsonSlurperClassic().parseText(path.getText('UTF-8'))
}

def writeJson(content, path) {
    path.parent.mkdirs()
    path.setText(groovy.json.JsonOutput.prettyPrint(groovy.json.JsonOutput.toJson(content)) + '\n')
}

// Nextflow hashes only the top of bin/. As an input of every task, this digest keeps -resume
// from reusing what other code, built-in models or library versions made.
def codeDigest() {
    def sources = [projectDir.resolve('requirements.lock')]
    projectDir.resolve('bin').eachFileRecurse { path ->
        if (path.isFile() && path.parent.name != '__pycache__') {
            sources.add(path)
        }
    }
    sources.collect { path -> "${projectDir.relativize(path)} ${path.bytes.md5()}" }.toSorted().join('\n').md5()
}
