include { fileOptions } from '../subworkflows/utils/shell'

// Read what all samples share: chromosomes, motifs (or scan for them), genes and blacklist.
process GENOME {
    label 'process_medium'

    input:
    tuple val(names), path(given, stageAs: 'given?/*')
    val code

    output:
    path 'genome', emit: genome
    path '_results/**', emit: results, optional: true

    script:
    """
    loop-weaver-task step genome ${fileOptions(names, given)} --threads ${task.cpus} \\
        --outdir _results --out genome
    """
}
