include { asOptions ; asTag ; stagedRows } from '../subworkflows/utils/shell'

// Write one sample's predicted contact map and, where it has a matrix, compare the two.
process CONTACT_MAP {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(files, stageAs: 'input?/*'), path(sample), path(features, stageAs: 'features?'), path(prediction)
    val options
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    def hic = stagedRows(job.rows, files).collect { row -> row.path }
    """
    loop-weaver-task step contact-map --sample ${sample} --features ${features} --prediction ${prediction} \\
        ${asOptions(hic: hic)} ${options} --threads ${task.cpus} --outdir _results
    """
}
