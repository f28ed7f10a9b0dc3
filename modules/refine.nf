include { asOptions ; asTag } from '../subworkflows/utils/shell'

// Fit one batch of the models of single chromosomes or domains.
process REFINE {
    tag { asTag(job) }
    label 'process_medium'

    input:
    tuple val(job), path(model), path(features, stageAs: 'features?')
    val options
    val code

    output:
    tuple val(job), path('batch.model'), emit: model

    script:
    """
    loop-weaver-task step refine --model ${model} --features ${features} ${asOptions(job.options)} \\
        ${options} --threads ${task.cpus} --out batch.model
    """
}
