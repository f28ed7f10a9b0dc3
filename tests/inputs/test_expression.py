import numpy as np
import pytest
from inputs.typed import SIZES, rows, source, write

from loop_weaver.core.errors import InputError
from loop_weaver.core.tables import GENES
from loop_weaver.inputs.expression import join_genes, read_expression
from loop_weaver.inputs.genome import GenomeFiles, read_genome
from loop_weaver.inputs.problems import Problems

GTF = """##description:~three~genes
    1 x exon 101 200 . + . gene_id~"ENSG1.5";~transcript_id~"ENST1.1";~gene_name~"ONE";
    1 x exon 401 500 . + . gene_id~"ENSG1.5";~transcript_id~"ENST2.1";~gene_name~"ONE";
    1 x exon 701 900 . - . gene_id~"ENSG2.1";~transcript_id~"ENST3.4";~gene_name~"TWO";
    2 x exon 11 20 . + . gene_id~"ENSG3.1";~transcript_id~"ENST4.1";"""
RSEM = "gene_id transcript_id(s) length effective_length expected_count TPM FPKM\n"
CUFFLINKS = """tracking_id class_code gene_id gene_short_name locus FPKM
    a - ENSG1.5 ONE chr1:100-500 3
    b - ENSG1.5 ONE chr1:100-500 4
    c - ENSG2.1 - chr1:700-900 2"""


def genes(folder, *texts, gtf=GTF):
    files = GenomeFiles(
        chrom_sizes=write(folder / "sizes", "\n".join(f"{n} {size}" for n, size in SIZES.items())),
        motifs=write(folder / "motifs", "chr1 0 19 m 1 +"),
        gtf=write(folder / "gtf", gtf) if gtf else None,
    )
    problems = Problems()
    genome = read_genome(files, problems)
    problems.stop_if_any()
    sources = [source(folder, "expression", text, name=str(n)) for n, text in enumerate(texts)]
    return join_genes([(file, read_expression(file, genome)) for file in sources], genome)


def test_a_gtf_alone_gives_genes_without_expression(tmp_path):
    found = genes(tmp_path)
    assert found.dtypes.astype(str).to_dict() == GENES
    assert rows(found.drop(columns="expression")) == [
        ("chr2", 10, 20, 10, 1, "ENSG3.1", "ENSG3.1"),
        ("chr1", 100, 500, 100, 1, "ENSG1.5", "ONE"),
        ("chr1", 700, 900, 899, -1, "ENSG2.1", "TWO"),
    ]
    assert found["expression"].isna().all()


@pytest.mark.parametrize(
    "text",
    [
        RSEM + "ENSG1.5 t 9 9 50 7 60\nENSG2.9 t 9 9 50 2 60\nERCC-1 t 9 9 50 8 60",
        "transcript_id gene_id expected_count TPM\na ENSG1 5 3\nb ENSG1 5 4\nc ENSG2_TWO 5 2",
        "Name Length EffectiveLength TPM NumReads\nENST1.1 9 9 3 5\nENST2 9 9 4 5\n"
        "ENST3.4|ENSG2.1|- 9 9 2 5",
        "target_id length tpm\nENST1.1 9 7\nENST3.4 9 2",
        CUFFLINKS,
        "ONE 7\nTWO 2",
        "Symbol,counts,FPKM\nONE,50,7\nTWO,50,2",
        '"TPM"\n"ENSG1" 7\n"ENSG2" 2',
        'Table~S2:~expression,,\nFrom~the~2024~run,,\n,,\n"Symbol",n,FPKM\nONE,50,7\nTWO,50,2',
        "sep=;\ngene;TPM\nONE;7\nTWO;2",
        "TPM\nENSG3 NA\nENSG1 7\nENSG2 2",
    ],
)
def test_tables_without_places_take_them_from_the_gtf(tmp_path, text):
    found = genes(tmp_path, text)
    assert found["tss"].tolist() == [10, 100, 899]
    np.testing.assert_array_equal(found["expression"], [np.nan, 7, 2])


@pytest.mark.parametrize(
    ("text", "tss"),
    [
        ("gene_id name chrom tss strand RPKM\nb TWO 1 899 - 2\na ONE 1 100 + 7", [100, 899]),
        ("gene chr start end strand TPM\na 1 100 500 + 7\na 1 700 900 - 2", [100, 899]),
        ("gene chrom promoter_start promoter_end expression\na 1 0 200 7\nb 1 8 998 2", [100, 503]),
        (CUFFLINKS, [300, 800]),
    ],
)
def test_tables_with_places_need_no_gtf(tmp_path, text, tss):
    assert rows(genes(tmp_path, text, gtf=None), "tss expression") == list(
        zip(tss, [7, 2], strict=True)
    )


def test_replicates_are_averaged_and_kept(tmp_path):
    found = genes(tmp_path, "ONE 6\nTWO 2\nENSG3 NA", "ENSG1 8").iloc[1:]
    columns = "expression expression_1 expression_2"
    np.testing.assert_array_equal(rows(found, columns), [(7, 6, 8), (2, 2, np.nan)])


def test_differential_expression_adds_its_columns(tmp_path):
    deseq2 = '"","baseMean","log2FoldChange","padj"\n"ENSG2",9,-1.5,0.01\n"ENSG1",9,0.2,NA'
    found = genes(tmp_path, deseq2, "ONE 7\nTWO 2").iloc[1:]
    columns = "expression log2_fold_change padj"
    np.testing.assert_array_equal(rows(found, columns), [(7, 0.2, np.nan), (2, -1.5, 0.01)])


@pytest.mark.parametrize(
    ("text", "gtf", "message"),
    [
        ("ONE 7", None, "Give --gtf"),
        ("Actb 7\nGapdh 2", GTF, "only 0 of its 2 names, such as 'Actb'"),
        ("ONE 7\nTWO -2", GTF, "line 2: expression must be finite and not below 0"),
        ("gene liver brain\nONE 7 3", GTF, "does not look like expression"),
        ("ONE 7", "1 x gene 1 9 . + . ID=gene1", "this is not a GTF file"),
    ],
)
def test_unusable_tables_are_refused(tmp_path, text, gtf, message):
    with pytest.raises(InputError, match=message):
        genes(tmp_path, text, gtf=gtf)
