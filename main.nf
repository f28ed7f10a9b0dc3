#!/usr/bin/env nextflow

// Loop Weaver: predict chromatin loops from 1D epigenomic data.

include { INSPECT } from './subworkflows/inspect'
include { PREPARE } from './subworkflows/prepare'
include { FIT } from './subworkflows/fit'
include { PREDICT } from './subworkflows/predict'
include { ASSESS } from './subworkflows/assess'
include { codeDigest } from './subworkflows/utils/files'
include { signOff } from './subworkflows/utils/messages'
include { claimOutdir ; listReportFiles ; refuseOtherTarget } from './subworkflows/utils/outdir'
include { checkedParameters ; helpText ; parameterFiles ; withoutSecrets } from './subworkflows/utils/parameters'

workflow {
    if (params.help.toString() != 'false') {
        log.info(helpText())
        return
    }

    def values = checkedParameters(params)
    def outdir = file(values.outdir, glob: false)
    refuseOtherTarget(outdir, values.target)
    def run = describeRun(values)

    INSPECT(run)
    def plan = INSPECT.out.map { content ->
        claimOutdir(outdir, withoutSecrets(values), content, run)
        content
    }
    PREPARE(run, plan)
    FIT(run, plan, PREPARE.out)
    PREDICT(run, plan, PREPARE.out, FIT.out.features, FIT.out.models)
    ASSESS(run, plan, PREPARE.out, FIT.out.features, FIT.out.models, PREDICT.out)
    listReportFiles(outdir, ASSESS.out)

    def metadata = workflow
    workflow.onComplete = { signOff(metadata, outdir) }
}

// What the subworkflows know of the parameters. Steps get only the groups that they use, so
// that -resume with a new --threshold trains nothing again.
def describeRun(values) {
    [
        code: codeDigest(),
        files: parameterFiles(values),
        sheetFolder: file(values.input, glob: false).parent,
        choices: values.subMap(['method', 'train', 'model', 'evaluate', 'batches', 'analysis_rows']),
        settings: values.subMap(['target', 'min_length', 'max_length', 'min_pets', 'max_fdr', 'hic_resolution', 'seed']),
        training: values.subMap(['scope', 'train_chroms', 'learner']),
        calling: values.subMap(['threshold']),
    ]
}
