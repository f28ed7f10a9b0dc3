include { fileOptions ; writeRows } from '../subworkflows/utils/shell'

// Find every problem in the inputs before any heavy work.
process CHECK {
    label 'process_low'

    input:
    tuple val(job), path(files, stageAs: 'input?/*')
    tuple val(names), path(given, stageAs: 'given?/*')
    val options
    val code

    output:
    path 'refusal.txt', emit: refusal

    script:
    """
    ${writeRows(job.rows, files)}
    loop-weaver-task --refusal refusal.txt check --rows rows.json ${fileOptions(names, given)} \\
        ${options} --threads ${task.cpus}
    """
}
