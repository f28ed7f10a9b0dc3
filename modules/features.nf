include { asOptions ; asTag ; stagedRows } from '../subworkflows/utils/shell'

// Find one sample's anchors and candidate pairs for a method and a panel of assays.
process FEATURES {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(files, stageAs: 'input?/*'), path(sample)
    val options
    val code

    output:
    tuple val(job), path('features'), emit: features

    script:
    def hic = stagedRows(job.rows, files).collect { row -> row.path }
    """
    loop-weaver-task step features --sample ${sample} ${asOptions(job.options + [hic: hic])} \\
        ${options} --threads ${task.cpus} --out features
    """
}
