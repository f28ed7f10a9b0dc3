"""Tables of CTCF motif hits."""

import pandas as pd

from loop_weaver.core.tables import MOTIFS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.dialects import Column, Dialect, read_dialect
from loop_weaver.inputs.peak_dialects import INTERVAL
from loop_weaver.inputs.placing import intervals, once_each, placed, strands
from loop_weaver.inputs.source import Source

MAX_MOTIFS = 20_000_000
_FIMO_CAP = 100_000
_WIDEST_MOTIF = 100


def _on_genome(rows: pd.DataFrame) -> pd.DataFrame:
    """Hits within sequences that `bedtools getfasta` named `chr1:100-200` count from 100."""
    parts = rows["chrom"].str.extract(r"([^:]+):(\d+)-(\d+)(?:\(([-+.]?)\))?$")
    if parts[0].isna().any():
        return rows
    low, high, backwards = parts[1].astype(float), parts[2].astype(float), parts[3] == "-"
    strand = rows["strand"].astype("str")
    rows = rows.assign(chrom=parts[0])
    return rows.assign(
        start=(low + rows["start"]).mask(backwards, high - rows["end"]),
        end=(low + rows["end"]).mask(backwards, high - rows["start"]),
        strand=strand.mask(backwards, strand.map({"+": "-", "-": "+"})),
    )


_FIMO: dict[str, Column] = {
    "name": 1, "start": "start", "end": "stop", "strand": "strand", "score": "score",
}  # fmt: skip
MOTIF_DIALECTS = (
    Dialect("bed6", INTERVAL | {"score": 5, "strand": 6}, shape="tiitns+", evident=True),
    *(
        Dialect(
            "fimo", _FIMO | {"chrom": name}, f"{name},stop", shifts={"start": -1}, finish=_on_genome
        )
        for name in ("sequence_name", "sequence name")
    ),
)


def read_motifs(source: Source, chromosomes: Chromosomes) -> pd.DataFrame:
    """The file as `MOTIFS`. A hit that is listed twice keeps its better score."""
    rows, table = read_dialect(source, MOTIF_DIALECTS, MAX_MOTIFS)
    rows = intervals(rows, table).assign(strand=strands(rows, table))
    table.require(rows["strand"] != 0, "a motif hit needs a strand, + or -. Are these peaks?")
    if (rows["end"] - rows["start"]).median() > _WIDEST_MOTIF:
        raise source.problem(f"most rows are over {_WIDEST_MOTIF} bases wide. Are these peaks?")
    if source.format == "fimo":
        _check_fimo(rows, source)
    if rows["score"].isna().all():
        source.note("it has no scores, so all hits count alike.")
        rows["score"] = 1.0
    table.require(rows["score"].abs() < float("inf"), "a motif hit has no score.")
    rows = placed(rows.sort_values("score", ascending=False, kind="stable"), table, chromosomes)
    rows = once_each(rows, source, ["chrom", "start", "end", "strand"])
    return rows[list(MOTIFS)].reset_index(drop=True)


def _check_fimo(rows: pd.DataFrame, source: Source) -> None:
    if len(matrices := rows["name"].unique()) > 1:
        raise source.problem(
            f"it holds hits of {len(matrices)} matrices ({', '.join(matrices[:3])}), whose "
            "strands and scores do not compare. Keep the rows of one CTCF matrix."
        )
    if len(rows) == _FIMO_CAP:
        source.note(f"it has {_FIMO_CAP:,} hits, FIMO's default limit: weaker ones may be missing.")
