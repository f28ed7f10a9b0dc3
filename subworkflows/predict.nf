include { BUNDLE } from '../modules/bundle'
include { FEATURES } from '../modules/features'
include { REFINE } from '../modules/refine'
include { SCORE } from '../modules/score'
include { TRAIN } from '../modules/train'
include { withFiles } from './utils/files'
include { byId ; gatherAll ; jobsOf } from './utils/jobs'
include { asOptions } from './utils/shell'

// From samples to scored pairs, with trained, given or built-in models. Channels hold [id, output].
workflow PREDICT {
    take:
    run
    plan
    samples

    main:
    FEATURES(gatherAll(withFiles(jobsOf(plan, 'features'), run), [samples: samples]), asOptions(run.settings), run.code)
    features = byId(FEATURES.out.features)

    TRAIN(gatherAll(jobsOf(plan, 'train'), [features: features]), asOptions(run.settings + run.training), run.code)
    def genomeWide = byId(TRAIN.out.model)
    REFINE(gatherAll(jobsOf(plan, 'refine'), [models: genomeWide, features: features]), asOptions(run.settings), run.code)
    models = genomeWide.mix(byId(REFINE.out.model), channel.fromList(run.files.model ?: []).map { path -> ['given', path] })
    BUNDLE(gatherAll(jobsOf(plan, 'bundle'), [models: models]), run.code)

    SCORE(
        gatherAll(jobsOf(plan, 'score'), [samples: samples, features: features, models: models]),
        asOptions(run.settings + run.calling),
        run.code,
    )
    predictions = byId(SCORE.out.prediction)

    emit:
    features
    models
    predictions
}
