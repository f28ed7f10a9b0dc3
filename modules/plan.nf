include { fileOptions } from '../subworkflows/utils/shell'

// Read the samplesheet and list the jobs of every step.
process PLAN {
    label 'process_single'

    input:
    tuple val(names), path(given, stageAs: 'given?/*')
    val options
    val code

    output:
    path 'plan.json', emit: plan, optional: true
    path 'refusal.txt', emit: refusal

    script:
    """
    loop-weaver-task --refusal refusal.txt step plan ${fileOptions(names, given)} ${options} --out plan.json
    """
}
