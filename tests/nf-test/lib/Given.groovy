// Pieces of Nextflow code that several suites give as input.
class Given {
    static final OPTIONS = '"--max-length=300000"'
    static final CTCF = row('peaks', 'CTCF', 0)
    static final LOOPS = row('loops', 'CTCF', 0, 'chiapipe')
    static final HIC = row('hic', '', 0, '', '::/resolutions/20000')
    static final GENOME = "[['chrom_sizes', 'motifs'], [${data('genome.chrom.sizes')}, ${data('motifs.bed.gz')}]]"

    // What main.nf hands to the subworkflows, for peaks.csv with training on alpha.
    static final RUN = """[
        code: 'test',
        files: [
            input: [${data('peaks.csv')}],
            chrom_sizes: [${data('genome.chrom.sizes')}],
            motifs: [${data('motifs.bed.gz')}],
            gtf: [${data('genes.gtf.gz')}],
        ],
        sheetFolder: ${data('')},
        choices: [train: 'alpha'],
        settings: [max_length: 300000],
        training: [train_chroms: 'odd'],
        calling: [threshold: 0.6],
    ]"""

    static data(name) {
        'file("${projectDir}/test_data/' + name + '")'
    }

    static row(type, assay, file, format = '', inside = '') {
        "[sample: 'alpha', type: '$type', assay: '$assay', format: '$format', line: 2, label: 'my $type', file: $file, inside: '$inside']"
    }
}
