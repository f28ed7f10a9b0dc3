include { asOptions ; asTag ; stagedRows } from '../subworkflows/utils/shell'

// Check one sample's calls against its Hi-C matrix.
process VALIDATE {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(files, stageAs: 'input?/*'), path(sample), path(prediction)
    val options
    val code

    output:
    tuple val(job), path('_results/**'), emit: results

    script:
    def hic = stagedRows(job.rows, files).collect { row -> row.path }
    """
    loop-weaver-task step validate --sample ${sample} --prediction ${prediction} ${asOptions(hic: hic)} \\
        ${options} --threads ${task.cpus} --outdir _results
    """
}
