include { CHECK } from '../modules/check'
include { PLAN } from '../modules/plan'
include { given ; readJson ; withFiles } from './utils/files'
include { stopIfRefused } from './utils/messages'
include { asOptions } from './utils/shell'

// Plan the run and check its inputs. The plan is emitted only once the check has passed, so every
// later task waits for the check without having it in its hash.
workflow INSPECT {
    take:
    run

    main:
    def choices = run.files.model ? run.choices + [model: null] : run.choices
    choices = choices + [with_conservation: run.files.conservation != null]
    PLAN(given(run, ['input', 'model']), asOptions(choices + run.settings + run.training), run.code)
    // Not subscribe, which in Nextflow 25.04 hides the message of an error.
    PLAN.out.refusal.map { refusal -> stopIfRefused(refusal) }
    def planned = PLAN.out.plan.map { path -> readJson(path) }

    def references = ['chrom_sizes', 'motifs', 'fasta', 'motif_matrix', 'gtf', 'conservation', 'blacklist', 'domains', 'pairs', 'compare']
    CHECK(
        withFiles(planned.map { content -> [content.subMap(['rows'])] }, run),
        given(run, references),
        asOptions(run.settings + run.training.subMap(['train_chroms'])),
        run.code,
    )

    emit:
    CHECK.out.refusal.combine(planned).map { refusal, content ->
        stopIfRefused(refusal)
        content
    }
}
