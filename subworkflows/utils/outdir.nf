// The results folder: whose it is, what it records of the run, and what a rerun clears.

include { readJson ; resultsFolder ; writeJson } from './files'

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
def claimOutdir(outdir, parameters, plan, code) {
    def list = outdir.resolve('pipeline_info/report_files.json')
    if (list.exists()) {
        readJson(list).findAll { name -> isReportFile(name) }.each { name -> remove(outdir, name) }
    }
    plan.jobs.score.each { job -> outdir.resolve("predictions/${job.id}.pairs.bedpe").delete() }
    writeJson([], list)
    writeJson(parameters, outdir.resolve('pipeline_info/parameters.json'))
    writeJson([nextflow: nextflow.version.toString(), code: code] + plan.versions, outdir.resolve('pipeline_info/versions.json'))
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
