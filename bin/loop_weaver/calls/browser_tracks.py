"""Writing calls as genome browser tracks."""

from pathlib import Path

import pandas as pd

from loop_weaver.calls.bedpe import pair_names
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import whole, write_tsv


def write_interact(prediction: Prediction, path: Path) -> None:
    """UCSC's interact format, shaded by probability."""
    loops = prediction.loops
    score = (loops["probability"] * 1000).round().astype(int)
    names = pair_names(loops["pair"].to_numpy()).to_pandas()
    extent = [loops["chrom"], loops["start1"], loops["end2"], names, score, loops["probability"]]
    anchors = [
        column
        for side in "12"
        for column in (loops["chrom"], loops[f"start{side}"], loops[f"end{side}"], ".", ".")
    ]
    table = pd.DataFrame(dict(enumerate([*extent, ".", 0, *anchors])))
    title = f"{prediction.sample} {prediction.method}"
    with whole(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(f'track type=interact name="{title}" useScore=on visibility=full\n')
        table.to_csv(file, sep="\t", index=False, header=False)


def write_longrange(prediction: Prediction, path: Path) -> None:
    """WashU's longrange format: each loop once from either anchor, sorted as tabix needs."""
    loops = prediction.loops
    text = loops[["chrom", "start1", "end1", "start2", "end2", "probability"]].astype("str")
    rows = []
    for near, far in ("12", "21"):
        partner = text["chrom"] + ":" + text[f"start{far}"] + "-" + text[f"end{far}"]
        anchor = {
            "chrom": loops["chrom"],
            "start": loops[f"start{near}"],
            "end": loops[f"end{near}"],
        }
        rows.append(pd.DataFrame(anchor | {"partner": partner + "," + text["probability"]}))
    write_tsv(pd.concat(rows).sort_values(["chrom", "start", "partner"]), path, header=False)
