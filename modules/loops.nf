include { asTag ; writeRows } from '../subworkflows/utils/shell'

// Import one sample's measured loops.
process LOOPS {
    tag { asTag(job) }
    label 'process_low'

    input:
    tuple val(job), path(files, stageAs: 'input?/*')
    path genome
    val options
    val code

    output:
    tuple val(job), path('loops'), emit: loops

    script:
    """
    ${writeRows(job.rows, files)}
    loop-weaver-task step loops --genome ${genome} --rows rows.json ${options} --threads ${task.cpus} --out loops
    """
}
