include { asOptions ; asTag } from '../subworkflows/utils/shell'

// Run one analysis of --evaluate full, or make the table of a --scope.
process ANALYSE {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(samples, stageAs: 'sample?'), path(features, stageAs: 'features?'), path(predictions, stageAs: 'prediction?'), path(models, stageAs: 'part?.model')
    val options
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    def inputs = [samples: samples, features: features, predictions: predictions, models: models]
    """
    loop-weaver-task step analyse ${asOptions(job.options + inputs)} ${options} --threads ${task.cpus} --outdir _results
    """
}
