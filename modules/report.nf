// Draw the one-page report from this run's tables.
process REPORT {
    label 'process_low'

    input:
    tuple val(job), path(results, stageAs: 'results?')
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    """
    loop-weaver-task step report --results ${results} --outdir _results
    """
}
