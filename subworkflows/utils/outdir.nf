// The results folder: whose it is, what it records of the run, and what a rerun clears.

include { locateRows ; readJson ; resultsFolder ; writeJson } from './files'

// `loop-weaver predict` has the same rule. No task could apply it here, as tasks do not see --outdir.
def refuseOtherTarget(outdir, target) {
    def record = outdir.resolve('pipeline_info/parameters.json')
    def earlier = record.exists() ? recordedTarget(record) : target
    if (earlier != target) {
        // Nextflow has already opened this run's trace there.
        record.parent.listFiles().findAll { path -> path.name.startsWith('trace_') && path.countLines() < 2 }.each { path -> path.delete() }
        def whose = earlier ? "for the target ${earlier}, not ${target}" : "that are not Loop Weaver's"
        error("${outdir.toUriString()} holds results ${whose}. Name another --outdir.")
    }
}

def recordedTarget(record) {
    try {
        return readJson(record).target
    }
    catch (Exception _problem) {
        return null
    }
}

// Once the inputs have passed the check: record the run, and clear an earlier run's report, the
// tables that it listed as its own, and scores of --pairs from the models now being replaced.
def claimOutdir(outdir, parameters, plan, run) {
    def list = outdir.resolve('pipeline_info/report_files.json')
    def stale = list.exists() ? readJson(list).findAll { name -> isReportFile(name) } : []
    def replaced = plan.jobs.score.collect { job -> "predictions/${job.id}.".toString() }
    def inputs = run.files.values().collectMany { files -> files } + locateRows(plan, run.sheetFolder)[1]
    refuseToReplace(inputs, outdir, stale + replaced)

    (stale + replaced.collect { start -> start + 'pairs.bedpe' }).each { name -> remove(outdir, name) }
    writeJson([], list)
    writeJson(parameters, outdir.resolve('pipeline_info/parameters.json'))
    writeJson([nextflow: nextflow.version.toString(), code: run.code] + plan.versions, outdir.resolve('pipeline_info/versions.json'))
}

// An earlier run's result can be an input, as for --compare, unless this run would replace it.
def refuseToReplace(inputs, outdir, starts) {
    def top = realName(outdir).replaceAll(/\/$/, '')
    def lost = inputs.find { path ->
        def name = realName(path)
        starts.any { start -> name.startsWith("${top}/${start}") }
    }
    if (lost != null) {
        error("${lost.toUriString()} is an input, and this run would replace it. Name another --outdir.")
    }
}

def realName(path) {
    (path.scheme == 'file' ? path.toFile().canonicalFile.toPath() : path).toUriString()
}

// Delete a file and, on a disk, the folders that this leaves empty.
def remove(outdir, name) {
    if (outdir.resolve(name).delete() && outdir.scheme == 'file' && name.contains('/')) {
        remove(outdir, name.take(name.lastIndexOf('/')))
    }
}

def isReportFile(name) {
    name ==~ /(evaluation|hic|biology|report)\/.+/ && !('..' in name.tokenize('/'))
}

// Keep the list that claimOutdir() reads up to date, so that it is right after a failed run too.
def listReportFiles(outdir, published) {
    def names = []
    published.subscribe { paths ->
        names.addAll(paths.collect { path -> resultsFolder(path).relativize(path).toString() })
        writeJson(names.findAll { name -> isReportFile(name) }.toSorted(), outdir.resolve('pipeline_info/report_files.json'))
    }
}
