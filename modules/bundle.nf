include { asOptions ; asTag } from '../subworkflows/utils/shell'

// Join all fitted models of a method into the one file that --model takes.
process BUNDLE {
    tag { asTag(job) }
    label 'process_single'

    input:
    tuple val(job), path(models, stageAs: 'part?.model')
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    """
    loop-weaver-task step bundle --models ${models} ${asOptions(job.options)} --outdir _results
    """
}
