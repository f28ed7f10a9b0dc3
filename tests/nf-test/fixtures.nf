include { codeDigest } from '../../subworkflows/utils/files'

// What each step makes of a small sample, for the suite of the step after it. Made once for each
// state of the code.
process FIXTURES {
    label 'process_low'

    input:
    path data
    val code

    output:
    path 'made'

    script:
    """
    step() { loop-weaver-task step "\$@" --max-length 300000 --threads 1; }
    row() {
        printf '{"sample": "alpha", "type": "%s", "assay": "%s", "path": "${data}/alpha/%s", "format": "%s"}' "\$@"
    }
    echo "[\$(row loops CTCF CTCF.clusters.cis.gz chiapipe)]" > loops.json
    echo "[\$(row peaks CTCF CTCF.narrowPeak.gz ''), \$(row domains '' arrowhead_domains.txt '')]" > rows.json

    step genome --chrom-sizes ${data}/genome.chrom.sizes --motifs ${data}/motifs.bed.gz --out made/genome
    step loops --genome made/genome --rows loops.json --out made/loops
    step sample --genome made/genome --rows rows.json --loops made/loops --out made/sample
    step features --sample made/sample --out made/features
    step train --features made/features --scope chromosome --out made/genome.model
    step refine --features made/features --model made/genome.model --out made/batch.model
    step score --sample made/sample --features made/features --models made/*.model --outdir made/results --out made/prediction
    step evaluate --sample made/sample --predictions made/prediction --outdir made/results

    map() { step "\$@" --target hic_map; }
    map features --sample made/sample --hic ${data}/alpha/contacts.mcool::/resolutions/20000 --out made/map/features
    map train --features made/map/features --out map.model
    map score --sample made/sample --features made/map/features --models map.model --outdir map --out made/map/prediction
    """
}

workflow MADE {
    main:
    FIXTURES(file("${projectDir}/test_data"), codeDigest())

    emit:
    FIXTURES.out
}
