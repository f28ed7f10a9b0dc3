"""One sample's and method's files under hic/ in a results folder."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import write_json, write_tsv
from loop_weaver.core.skipping import attempt
from loop_weaver.hic import pictures
from loop_weaver.hic.balancing import SUMMARY, balancing_notes
from loop_weaver.hic.region import MapRegion


@dataclass(frozen=True)
class Outputs:
    outdir: Path
    prediction: Prediction

    @property
    def folder(self) -> Path:
        return self.outdir / "hic" / self.prediction.sample

    @property
    def _whose(self) -> dict[str, str]:
        return {"sample": self.prediction.sample, "method": self.prediction.method}

    def path(self, suffix: str) -> Path:
        return self.folder / f"{self.prediction.method}.{suffix}"

    def attempt(self, analysis: str) -> AbstractContextManager[None]:
        return attempt(analysis, self.folder, self.prediction.sample, self.prediction.method)

    def table(self, name: str, table: pd.DataFrame) -> None:
        columns = [*self._whose, *table.columns]
        write_tsv(table.assign(**self._whose)[columns], self.path(f"{name}.tsv"))

    def matrix(
        self, resolution: int, balancing: list[dict[str, str | int]], **more: object
    ) -> None:
        """How the matrix was read and balanced."""
        self.table("balancing", pd.DataFrame(balancing, columns=SUMMARY))
        notes = {"resolution": resolution, "notes": balancing_notes(balancing, resolution)}
        write_json(self._whose | notes | more, self.path("summary.json"))

    def region(self, region: MapRegion) -> None:
        self.table("region", region.table())
        pictures.draw_region(region, self.path("region.png"), self.prediction.target == "hic_map")
