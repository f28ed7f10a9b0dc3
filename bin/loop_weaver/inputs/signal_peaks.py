"""Peaks for an assay that has only a signal track: runs of windows well above the background."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from loop_weaver.core.tables import PEAKS
from loop_weaver.core.track import Track
from loop_weaver.inputs.assays import DIFFUSE_MARKS
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.source import Source

NARROW, DIFFUSE = (200, 7), (2_000, 3)
"""A window's width, and how many times the background its mean must reach."""
SLIDES = 4
"""Windows start this many times per width."""
HIGHEST_BACKGROUND = 4
"""In genome-wide means. It binds in tracks that hold peaks alone, whose median is a peak."""


def peaks_in(track: Track, chromosomes: Chromosomes, source: Source) -> pd.DataFrame:
    """`PEAKS`. The summit is the middle of the best window, and the signal its fold enrichment."""
    width, fold = DIFFUSE if source.assay in DIFFUSE_MARKS else NARROW
    background = _background(track, chromosomes, width)
    found = [
        _runs(means / background, fold, width, chromosomes.sizes[chrom]).assign(chrom=chrom)
        for chrom, means in _window_means(track, chromosomes, width, SLIDES)
    ]
    peaks = pd.concat(found, ignore_index=True)[list(PEAKS)].astype(PEAKS)
    if peaks.empty:
        raise source.problem(
            f"no {width}-base window in it reaches {fold} times the background, so it gives no "
            f"peaks. Add a peaks row for {source.assay}."
        )
    source.count("peaks called", len(peaks))
    source.note(
        f"{source.assay} has no peaks file, so its {len(peaks):,} peaks are the runs of "
        f"{width}-base windows with at least {fold} times the background signal."
    )
    return peaks


def _background(track: Track, chromosomes: Chromosomes, width: int) -> float:
    """The median of the windows that have signal."""
    filled = [means[means > 0] for _, means in _window_means(track, chromosomes, width, 1)]
    if not len(positive := np.concatenate(filled)):
        return np.inf
    mean = positive.sum() * width / sum(chromosomes.sizes[chrom] for chrom in track.chromosomes)
    return min(np.median(positive, overwrite_input=True), HIGHEST_BACKGROUND * mean)


def _window_means(
    track: Track, chromosomes: Chromosomes, width: int, slides: int
) -> Iterator[tuple[str, np.ndarray]]:
    for chrom in track.chromosomes:
        sums = track.on(chrom).upto(np.arange(0, chromosomes.sizes[chrom] + width, width // slides))
        yield chrom, (sums[slides:] - sums[:-slides]) / width


def _runs(folds: np.ndarray, least: float, width: int, size: int) -> pd.DataFrame:
    """Join the enriched windows that overlap or touch."""
    enriched = np.flatnonzero(folds >= least * (1 - 1e-6))  # rounding must not decide a tie
    windows = pd.DataFrame({"start": enriched * (width // SLIDES), "signal": folds[enriched]})
    runs = windows.groupby((windows["start"].diff() > width).cumsum())
    best = windows.loc[runs["signal"].idxmax()]
    return pd.DataFrame(
        {
            "start": runs["start"].min().to_numpy(),
            "end": np.minimum(runs["start"].max().to_numpy() + width, size),
            "summit": np.minimum(best["start"].to_numpy() + width // 2, size - 1),
            "signal": best["signal"].to_numpy(),
        }
    )
