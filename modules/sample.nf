include { asOptions ; asTag ; fileOptions ; writeRows } from '../subworkflows/utils/shell'

// Reduce one sample's peaks, reads, signal, expression and domains to one stored form.
process SAMPLE {
    tag { asTag(job) }
    label 'process_medium'

    input:
    tuple val(job), path(files, stageAs: 'input?/*'), path(loops)
    path genome
    tuple val(names), path(given, stageAs: 'given?/*')
    val options
    val code

    output:
    tuple val(job), path('sample'), emit: sample

    script:
    """
    ${writeRows(job.rows, files)}
    loop-weaver-task step sample --genome ${genome} --rows rows.json ${asOptions(loops: loops)} \\
        ${fileOptions(names, given)} ${options} --threads ${task.cpus} --out sample
    """
}
