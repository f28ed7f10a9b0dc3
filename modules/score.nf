include { asOptions ; asTag } from '../subworkflows/utils/shell'

// Score one sample's candidate pairs and call its loops.
process SCORE {
    tag { asTag(job) }
    label 'process_medium'

    input:
    tuple val(job), path(sample), path(features), path(models, stageAs: 'given?/*')
    val options
    val code

    output:
    tuple val(job), path('prediction'), emit: prediction
    tuple val(job), path('_results/**'), emit: results

    script:
    """
    loop-weaver-task step score --sample ${sample} --features ${features} \\
        ${asOptions([models: models] + job.options)} ${options} --threads ${task.cpus} \\
        --outdir _results --out prediction
    """
}
