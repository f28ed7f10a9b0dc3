"""Every layout of expression tables. To add one, add an entry. Headers are tried from the top."""

from loop_weaver.inputs.dialects import Column, Dialect
from loop_weaver.inputs.samplesheet import DIFFERENTIAL

_UNITS = ("tpm", "fpkm", "rpkm", "cpm", "expression")
_NAME = ("gene_name", "symbol", "gene_symbol", "gene_short_name", "name")
_ID = ("gene_id", "geneid", "gene id", "gene", "id", *_NAME, "row", "")
_PLACE: dict[str, Column] = {
    "name": _NAME,
    "chrom": ("chrom", "chr", "chromosome"),
    "tss": "tss",
    "start": "start",
    "end": "end",
    "strand": "strand",
}

EXPRESSION_DIALECTS = (
    Dialect("rsem", {"gene_id": "gene_id", "expression": "tpm"}, "gene_id,expected_count,tpm"),
    Dialect("salmon", {"gene_id": "name", "expression": "tpm"}, "name,effectivelength,tpm"),
    Dialect("kallisto", {"gene_id": "target_id", "expression": "tpm"}, "target_id,tpm"),
    Dialect(
        "cufflinks",
        {"gene_id": "gene_id", "name": _NAME, "region": "locus", "expression": "fpkm"},
        header="tracking_id,locus",
        patterns={"region": r"^(?P<chrom>.+):(?P<start>\d+)-(?P<end>\d+)$"},
    ),
    Dialect(
        "lollipop",
        {
            "gene_id": "gene",
            "chrom": "chrom",
            "start": "promoter_start",
            "end": "promoter_end",
            "expression": "expression",
        },
        header="promoter_start,promoter_end",
    ),
    Dialect(
        DIFFERENTIAL,
        {"gene_id": _ID, "log2_fold_change": "log2foldchange", "padj": "padj"},
        header="log2foldchange,padj",
    ),
    *(
        Dialect("plain", {"gene_id": _ID, "expression": unit}, unit, optional=_PLACE)
        for unit in _UNITS
    ),
    Dialect("plain", {"gene_id": 1, "expression": 2}, shape="tn", evident=True),
)
