include { asOptions ; asTag } from '../subworkflows/utils/shell'

// Relate loops to genes, enhancers and hubs, within one sample or between samples.
process BIOLOGY {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(samples, stageAs: 'sample?'), path(predictions, stageAs: 'prediction?')
    val options
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    """
    loop-weaver-task step biology --samples ${samples} --predictions ${predictions} ${asOptions(job.options)} \\
        ${options} --threads ${task.cpus} --outdir _results
    """
}
