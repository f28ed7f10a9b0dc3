"""The assays' usual names."""

import re

CONTROL = "input"
DIFFUSE_MARKS = ("H3K4me1", "H3K9me2", "H3K9me3", "H3K27me3", "H3K36me3", "H3K79me2", "H4K20me1")

_SYNONYMS = {
    "RAD21": "scc1 cohesin",
    "POLR2A": "pol2 polii rnapii rnap2 rnapol2 rnapolii rpb1 rnapolymeraseii polr2a",
    "DNase": "dnase dnaseseq dnasei dnase1 dhs",
    "ATAC": "atacseq",
    "H2AZ": "h2az h2afz h2az1",
    "EP300": "p300",
    "HiC": "hic microc",
    CONTROL: "input control igg wce",
}
_NAMES = {other: name for name, others in _SYNONYMS.items() for other in others.split()}
_HISTONE_MARK = re.compile(r"(h[1-4][ab]?[krst]\d+)((?:ac|me|ub|ph|cr|la)\w*)")


def assay_name(typed: str) -> str:
    """The usual name. Case and punctuation do not count; an unknown assay is put in capitals."""
    plain = re.sub(r"[\s._-]", "", typed).lower()
    if mark := _HISTONE_MARK.fullmatch(plain):
        return mark[1].upper() + mark[2]
    return _NAMES.get(plain, plain.upper())
