"""One sample's and method's files under hic/ in a results folder."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from loop_weaver.calls.bedpe import pair_names
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import write_json, write_tsv
from loop_weaver.core.skipping import CannotRun, attempt
from loop_weaver.core.tables import SPANS
from loop_weaver.hic import comparison, pictures, pileup
from loop_weaver.hic.balancing import SUMMARY, balancing_notes
from loop_weaver.hic.region import MapRegion
from loop_weaver.hic.validation import USED, Validation

_SHARED_ORIGIN = (
    "The model learnt from this sample's Hi-C loops. If they were called in this matrix, it is "
    "no independent experiment."
)


@dataclass(frozen=True)
class Outputs:
    outdir: Path
    prediction: Prediction

    @property
    def folder(self) -> Path:
        return self.outdir / "hic" / self.prediction.sample

    def path(self, suffix: str) -> Path:
        return self.folder / f"{self.prediction.method}.{suffix}"

    def attempt(self, analysis: str) -> AbstractContextManager[None]:
        return attempt(analysis, self.folder, self.prediction.sample, self.prediction.method)

    def table(self, name: str, table: pd.DataFrame) -> None:
        whose = {"sample": self.prediction.sample, "method": self.prediction.method}
        write_tsv(table.assign(**whose)[[*whose, *table.columns]], self.path(f"{name}.tsv"))

    def matrix(
        self, resolution: int, balancing: list[dict[str, str | int]], **more: object
    ) -> None:
        """How the matrix was read and balanced."""
        self.table("balancing", pd.DataFrame(balancing, columns=SUMMARY))
        whose = {"sample": self.prediction.sample, "method": self.prediction.method}
        notes = {"resolution": resolution, "notes": balancing_notes(balancing, resolution)}
        write_json(whose | notes | more, self.path("summary.json"))

    def region(self, region: MapRegion) -> None:
        self.table("region", region.table())
        pictures.draw_region(region, self.path("region.png"), self.prediction.target == "hic_map")


def write_validation(validation: Validation, outputs: Outputs) -> None:
    """Raises `CannotRun` if no call can be compared, once the files that say why are written."""
    prediction, counts = outputs.prediction, comparison.counts(validation)
    loops = prediction.loops
    names = pair_names(loops["pair"].to_numpy()).to_numpy(zero_copy_only=False)
    calls = loops[list(SPANS)].assign(name=names).join(loops[["probability", "support"]])
    write_tsv(calls.join(validation.calls), outputs.path("calls.tsv"))
    outputs.table("counts", counts)
    learnt_here = prediction.target == "hic_loops" and prediction.sample in prediction.trained_on
    outputs.matrix(
        validation.resolution,
        validation.balancing,
        caveats=[_SHARED_ORIGIN] * learnt_here,
        apa_scores={
            name: round(score, 4)
            for name, total in validation.piles.items()
            if (score := pileup.apa_score(total)) >= 0
        },
    )
    if validation.region is None or validation.controls.empty:
        dropped = counts[(counts["calls"] > 0) & (counts["status"] != USED)]
        reasons = "; ".join(f"{calls:,}: {status}" for status, calls in dropped.to_numpy())
        raise CannotRun(f"No call can be looked up in the matrix ({reasons or 'there are none'}).")
    controls = validation.controls.assign(call=names[validation.controls["call"]])
    write_tsv(controls, outputs.path("controls.tsv"))
    outputs.table("tests", comparison.tests(validation, loops["support"]))
    outputs.table("distributions", comparison.distributions(validation, loops["support"]))
    outputs.table("by_probability", comparison.by_probability(validation))
    outputs.table("pileup", pileup.pileup_table(validation.piles, validation.resolution))
    pictures.draw_pileups(validation.piles, validation.resolution, outputs.path("pileup.png"))
    outputs.region(validation.region)
