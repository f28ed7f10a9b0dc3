include { asTag ; fileOptions } from '../subworkflows/utils/shell'

// Sum up one sample's inputs and calls and, where it has loops, measure accuracy.
process EVALUATE {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(sample), path(predictions, stageAs: 'prediction?')
    tuple val(names), path(given, stageAs: 'given?/*')
    val options
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    """
    loop-weaver-task step evaluate --sample ${sample} --predictions ${predictions} ${fileOptions(names, given)} \\
        ${options} --threads ${task.cpus} --outdir _results
    """
}
