include { ANALYSE } from '../modules/analyse'
include { BIOLOGY } from '../modules/biology'
include { CONTACT_MAP } from '../modules/contact_map'
include { EVALUATE } from '../modules/evaluate'
include { REPORT } from '../modules/report'
include { VALIDATE } from '../modules/validate'
include { given ; resultsFolder ; withFiles } from './utils/files'
include { gatherAll ; jobsOf } from './utils/jobs'
include { asOptions ; listed } from './utils/shell'

// Judge and interpret the predictions, and report on them. Emits each task's published files.
workflow ASSESS {
    take:
    run
    plan
    samples
    features
    models
    predictions

    main:
    def settings = asOptions(run.settings + run.calling)
    def training = asOptions(run.settings + run.calling + run.training)
    def scored = [samples: samples, predictions: predictions]
    def withFeatures = [samples: samples, features: features, predictions: predictions]

    EVALUATE(gatherAll(jobsOf(plan, 'evaluate'), scored), given(run, ['compare']), settings, run.code)
    ANALYSE(gatherAll(jobsOf(plan, 'analyse'), withFeatures + [models: models]), training, run.code)
    VALIDATE(gatherAll(withFiles(jobsOf(plan, 'validate'), run), scored), settings, run.code)
    CONTACT_MAP(gatherAll(withFiles(jobsOf(plan, 'contact_map'), run), withFeatures), training, run.code)
    BIOLOGY(gatherAll(jobsOf(plan, 'biology'), scored), settings, run.code)

    // The report reads this run's tasks and never --outdir, so it holds nothing of an earlier run.
    def tables = EVALUATE.out.results.mix(ANALYSE.out.results, VALIDATE.out.results, CONTACT_MAP.out.results, BIOLOGY.out.results)
    def folders = tables.map { job, files -> [job.id, resultsFolder(listed(files)[0])] }
    REPORT(gatherAll(jobsOf(plan, 'report'), [results: folders]), run.code)

    emit:
    tables.mix(REPORT.out.results).map { _job, files -> listed(files) }
}
