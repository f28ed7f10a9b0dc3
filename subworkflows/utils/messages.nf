// Showing the user what a task said of their input, and no more.

// The message in a task's error output, or null where it failed for another reason.
def plainMessage(output) {
    output?.find(/(?ms)(?<=^Error: ).*/)?.replaceAll(/\b(input|given)\d+\//, '')?.trim()
}

// Stop if a task wrote a refusal (see bin/loop-weaver-task). Without its output the task runs
// again on -resume, in case the remedy lay outside its inputs.
def stopIfRefused(refusal) {
    def message = plainMessage(refusal.getText('UTF-8'))
    if (message) {
        refusal.delete()
        error(message)
    }
}

// The last lines of a run: where the report is or, after Nextflow's account of a failed task, its cause.
def signOff(run, outdir) {
    if (run.success && !run.preview) {
        log.info("\nDone. Open ${outdir.resolve('report/multiqc_report.html').toUriString()}")
    }
    else if (run.errorMessage?.contains('ModuleNotFoundError')) {
        log.error('Tasks found no Python with the dependencies. Run make setup, or choose a profile such as -profile docker.')
    }
    else if (plainMessage(run.errorMessage)) {
        log.error(plainMessage(run.errorMessage))
    }
}
