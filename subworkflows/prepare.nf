include { GENOME } from '../modules/genome'
include { LOOPS } from '../modules/loops'
include { SAMPLE } from '../modules/sample'
include { given ; withFiles } from './utils/files'
include { byId ; gatherAll ; jobsOf } from './utils/jobs'
include { asOptions } from './utils/shell'

// Read the user's files into one stored sample each. Emits [id, sample].
workflow PREPARE {
    take:
    run
    plan

    main:
    def settings = asOptions(run.settings)
    def assembly = given(run, ['chrom_sizes', 'motifs', 'fasta', 'motif_matrix', 'gtf', 'blacklist'])
    GENOME(plan.map { _content -> assembly }, run.code)
    def genome = GENOME.out.genome.collect()

    LOOPS(withFiles(jobsOf(plan, 'loops'), run), genome, settings, run.code)
    SAMPLE(
        gatherAll(withFiles(jobsOf(plan, 'sample'), run), [loops: byId(LOOPS.out.loops)]),
        genome,
        given(run, ['domains', 'conservation', 'pairs']),
        settings,
        run.code,
    )

    emit:
    SAMPLE.out.sample.map { job, folder -> [job.id, folder] }
}
