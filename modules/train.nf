include { asTag } from '../subworkflows/utils/shell'

// Fit the genome-wide model of a method and panel, with its held-out folds.
process TRAIN {
    tag { asTag(job) }
    label 'process_high'

    input:
    tuple val(job), path(features, stageAs: 'features?')
    val options
    val code

    output:
    tuple val(job), path('genome.model'), emit: model

    script:
    """
    loop-weaver-task step train --features ${features} ${options} --threads ${task.cpus} --out genome.model
    """
}
