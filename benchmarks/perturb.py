"""The cost of one edit on HeLa-S3, beside predicting the whole genome again."""

from pathlib import Path

import pandas as pd
from harness import LOOP_WEAVER, SHARED, Figure, run
from public_data import GENOME_OPTIONS

EDITS = 20
DATA = SHARED / "data"


def measure(scratch: Path) -> list[Figure]:
    sheet, peaks = scratch / "perturb.csv", sorted((DATA / "HeLa-S3" / "peaks").iterdir())
    rows = [f"HeLa,peaks,{path.name.partition('.')[0]},{path}\n" for path in peaks]
    sheet.write_text("sample,type,assay,path\n" + "".join(rows))
    options = [
        *("--input", sheet, "--outdir", scratch / "perturb"),
        *GENOME_OPTIONS,
    ]
    sites = pd.read_csv(DATA / "HeLa-S3" / "peaks" / "CTCF.narrowPeak.gz", sep="\t", header=None)
    sites = sites.nlargest(5_000, 6).sample(EDITS + 1, random_state=1)[[0, 1, 2]]
    sites["action"] = (["delete", "invert", "weaken"] * EDITS)[: EDITS + 1]

    def perturb(edits: pd.DataFrame, pictures: str = "png") -> float:
        edits.to_csv(scratch / "edits.bed", sep="\t", header=False, index=False)
        words = "--edits", scratch / "edits.bed", "--pictures", pictures
        return run(*LOOP_WEAVER, "perturb", *options, *words).seconds

    one = perturb(sites[:1])
    each = (perturb(sites) - one) / EDITS
    bare = (perturb(sites, "none") - perturb(sites[:1], "none")) / EDITS
    large = perturb(pd.DataFrame([["chr1", 30_000_000, 40_000_000, "delete"]]))
    genome = run(*LOOP_WEAVER, "predict", *options).seconds
    return [
        Figure("perturb, loading HeLa-S3 and one edit", one, "s"),
        Figure("perturb, each further edit with its picture", each, "s", at_most=1),
        Figure("perturb, each further edit without one", bare, "s", at_most=1),
        Figure("perturb, loading and one deletion of 10 Mb", large, "s"),
        Figure("An edit, times as fast as predicting again", genome / each, "x", at_least=2),
    ]
