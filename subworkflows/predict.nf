include { SCORE } from '../modules/score'
include { gatherAll ; jobsOf } from './utils/jobs'
include { asOptions } from './utils/shell'

// Score every sample with a trained, given or built-in model. Emits [id, prediction].
workflow PREDICT {
    take:
    run
    plan
    samples
    features
    models

    main:
    def given = channel.fromList(run.files.model ?: []).map { path -> ['given', path] }
    def made = [samples: samples, features: features, models: models.mix(given)]
    SCORE(gatherAll(jobsOf(plan, 'score'), made), asOptions(run.settings + run.calling), run.code)

    emit:
    SCORE.out.prediction.map { job, folder -> [job.id, folder] }
}
