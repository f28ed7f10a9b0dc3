"""The picture of an edit: loops, binding and motifs before and after it."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from loop_weaver.biology.edits import INVERT
from loop_weaver.biology.perturbation import Outcome
from loop_weaver.core.sample import Sample
from loop_weaver.core.track import Track
from loop_weaver.models.model import Region
from loop_weaver.report import panels
from loop_weaver.report.figure import Panel, save_panels
from loop_weaver.report.region import TRACK_COLOURS

LEAST_MARGIN = 100_000


def draw_outcome(outcome: Outcome, protein: str, genes: pd.DataFrame, path: Path) -> None:
    edit, changes, (part, _) = outcome.edit, outcome.changes, outcome.parts
    before, after = (scores[scores["called"]] for scores in outcome.scores)
    changes = changes.assign(size=((changes["after"] - changes["before"]).abs() * 2).clip(upper=1))
    rose, key = changes["after"] > changes["before"], "bolder: larger change"
    stack = [
        panels.arcs(before, "Before", weight="probability", key="bolder: likelier"),
        panels.arcs(after, "After", weight="probability", down=True),
        panels.arcs(changes[rose], "Gained, stronger", panels.GREEN, "size", key=key),
        panels.arcs(changes[~rose], "Lost, weaker", panels.RED, "size", down=True),
    ]
    for when, one in zip(("before", "after"), outcome.parts, strict=True):
        if when == "before" or edit.action != INVERT:
            stack.append(_binding(one, part, protein, when))
        if "CTCF" in one.peaks:
            stack.append(panels.motifs(one, f"Motifs {when}"))
    stack += [panels.genes(genes)] if len(genes) else []
    shaded = pd.DataFrame({"chrom": [edit.chrom], "start": edit.start, "end": edit.end})
    save_panels(stack, _zoomed(outcome), path, f"{part.name}: {edit.name}", shaded)


def _binding(part: Sample, unedited: Sample, protein: str, when: str) -> Panel:
    """The protein's peaks, on the scale of the unedited ones."""
    label, colour = f"{protein} {when}", TRACK_COLOURS[protein]
    own, scale = (
        panels.signal(Track.from_peaks(one.peaks[protein]), label, shade)
        for one, shade in ((part, colour), (unedited, "none"))
    )

    def draw(axes: Axes, region: Region) -> None:
        own.draw(axes, region)
        scale.draw(axes, region)

    return Panel(label, own.height, draw)


def _zoomed(outcome: Outcome) -> Region:
    """The edit and every loop that changed, with a margin."""
    edit, view = outcome.edit, outcome.view
    start = min([edit.start, *outcome.changes["start1"]])
    end = max([edit.end, *outcome.changes["end2"]])
    margin = max((end - start) // 10, LEAST_MARGIN)
    return Region(edit.chrom, max(start - margin, view.start), min(end + margin, view.end))
