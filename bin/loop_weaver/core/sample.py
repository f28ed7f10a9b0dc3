"""Everything known about one cell type or condition, free of file formats."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

import pandas as pd

from loop_weaver.core import tables
from loop_weaver.core.settings import Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.core.track import Track

EXPRESSION, CONSERVATION = "expression", "conservation"


def _none(schema: tables.Schema) -> Callable[[], pd.DataFrame]:
    return lambda: tables.empty(schema)


@dataclass(frozen=True)
class Sample:
    """Tables follow `core.tables`; one that was not given is empty."""

    name: str
    sizes: dict[str, int]
    """The chromosomes in use, in the order of the sizes file."""
    peaks: dict[str, pd.DataFrame]
    """By assay. Every assay has peaks: given, called from reads, or found in its signal."""
    motifs: pd.DataFrame = field(default_factory=_none(tables.MOTIFS))
    signals: dict[str, Track] = field(default_factory=dict)
    """By assay, for those that came with reads or signal. See `track`."""
    conservation: Track | None = None
    genes: pd.DataFrame = field(default_factory=_none(tables.GENES))
    domains: pd.DataFrame = field(default_factory=_none(tables.REGIONS))
    """Disjoint: nested and overlapping domains are already merged."""
    blacklist: pd.DataFrame = field(default_factory=_none(tables.REGIONS))
    loops: pd.DataFrame = field(default_factory=_none(tables.LOOPS))
    user_pairs: pd.DataFrame = field(default_factory=_none({**tables.SPANS, "name": "str"}))
    ledger: pd.DataFrame = field(default_factory=_none(tables.LEDGER))
    notes: list[str] = field(default_factory=list)
    """Plain sentences about the inputs that a reader of the report should know."""
    whole: "Sample | None" = None
    """For a part made by `within`: the genome-wide sample, against which strengths are ranked."""

    @property
    def assays(self) -> list[str]:
        """What a model may draw on: the assays, and `expression` and `conservation` if known."""
        extras = {
            EXPRESSION: self.genes["expression"].notna().any(),
            CONSERVATION: self.conservation is not None,
        }
        return sorted([*self.peaks, *(name for name, known in extras.items() if known)])

    def track(self, assay: str) -> Track:
        """The assay's reads or signal, or failing those its peaks' signal."""
        return self.signals.get(assay) or Track.from_peaks(self.peaks[assay])

    def only(self, assays: Collection[str]) -> "Sample":
        """The sample as if nothing but `assays` had been measured."""
        return replace(
            self,
            peaks={assay: peaks for assay, peaks in self.peaks.items() if assay in assays},
            signals={assay: track for assay, track in self.signals.items() if assay in assays},
            conservation=self.conservation if CONSERVATION in assays else None,
            genes=self.genes if EXPRESSION in assays else tables.empty(tables.GENES),
        )

    def within(self, chrom: str, start: int, end: int) -> "Sample":
        """The peaks and motifs of one region. They may be edited without moving any scale."""

        def part(table: pd.DataFrame) -> pd.DataFrame:
            inside = (table["end"] > start) & (table["start"] < end) & (table["chrom"] == chrom)
            return table[inside].reset_index(drop=True)

        peaks = {assay: part(table) for assay, table in self.peaks.items()}
        return replace(self, peaks=peaks, motifs=part(self.motifs), whole=self.whole or self)

    def evidence(self, settings: Settings) -> pd.DataFrame:
        """All rows of the target's loop files, those that failed a filter too."""
        wanted = self.loops["assay"].isin(TARGETS[settings.target].loop_assays)
        return self.loops[wanted].reset_index(drop=True)

    def true_loops(self, settings: Settings) -> pd.DataFrame:
        """The target's loops that passed the filters and have a candidate's length."""
        loops = self.evidence(settings)
        fits = tables.has_length(loops, settings.min_length, settings.max_length)
        return loops[loops["passed"] & fits].reset_index(drop=True)
