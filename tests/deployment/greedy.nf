// One task that outgrows its first attempt, to show the retry rules of conf/resources.config at work.

process GREEDY {
    label 'process_single'

    input:
    val code

    script:
    """
    python3 -c 'import time; attempt = ${task.attempt}; ${code}'
    """
}

workflow {
    GREEDY(params.code)
}
