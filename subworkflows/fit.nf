include { BUNDLE } from '../modules/bundle'
include { FEATURES } from '../modules/features'
include { REFINE } from '../modules/refine'
include { TRAIN } from '../modules/train'
include { withFiles } from './utils/files'
include { byId ; gatherAll ; jobsOf } from './utils/jobs'
include { asOptions } from './utils/shell'

// Describe each sample's candidate pairs, and train on them. Channels hold [id, output].
workflow FIT {
    take:
    run
    plan
    samples

    main:
    def settings = asOptions(run.settings)
    FEATURES(gatherAll(withFiles(jobsOf(plan, 'features'), run), [samples: samples]), settings, run.code)
    features = byId(FEATURES.out.features)

    TRAIN(gatherAll(jobsOf(plan, 'train'), [features: features]), asOptions(run.settings + run.training), run.code)
    def genomeWide = byId(TRAIN.out.model)
    REFINE(gatherAll(jobsOf(plan, 'refine'), [models: genomeWide, features: features]), settings, run.code)
    models = genomeWide.mix(byId(REFINE.out.model))
    BUNDLE(gatherAll(jobsOf(plan, 'bundle'), [models: models]), run.code)

    emit:
    features
    models
}
