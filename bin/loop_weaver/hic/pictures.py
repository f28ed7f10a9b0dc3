"""The pile-up and a region's maps, as PNG files."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from loop_weaver.core.files import whole
from loop_weaver.hic import pileup
from loop_weaver.hic.region import MapRegion

_NOTHING_KNOWN = "#e4e4e4"
_FOLD = "log2 observed / expected"


def draw_pileups(piles: Mapping[str, np.ndarray], resolution: int, path: Path) -> None:
    """Calls and controls side by side, on one colour scale."""
    folds = {name: _log2(pileup.mean_of(total)) for name, total in piles.items()}
    every = np.array(list(folds.values()))
    limit = np.nanmax(every, initial=0.5)
    edge = every.shape[1] * resolution / 2e3
    figure = Figure((3.3 * len(piles) + 0.9, 3.7), layout="constrained")
    panels = figure.subplots(1, len(piles), sharey=True)
    for axes, (name, fold) in zip(panels, folds.items(), strict=True):
        image = _show(axes, fold, -edge, edge, "RdBu_r", Normalize(-limit, limit))
        count = piles[name][1, len(fold) // 2, len(fold) // 2]
        score = f", APA score {pileup.apa_score(piles[name]):.2f}" if count else ""
        axes.set_title(f"{name.capitalize()}\n{count:,.0f} pixels{score}", fontsize=10)
        axes.set_xlabel("From the right anchor (kb)")
    panels[0].set_ylabel("From the left anchor (kb)")
    figure.colorbar(image, ax=panels, label=f"{_FOLD}, of the mean", shrink=0.8)
    _save(figure, path)


def draw_region(region: MapRegion, path: Path, as_map: bool = False) -> None:
    """Observed and predicted maps. Calls are circled above the diagonal, or outlined `as_map`."""
    maps, start, end = region.maps, region.start / 1e6, region.end / 1e6
    shown: list[tuple[str, np.ndarray, str, Normalize, str]] = []
    if "contact" in maps and (maps["contact"] > 0).any():
        low, high = np.percentile(maps["contact"][maps["contact"] > 0], [2, 99])
        contact, fold = np.maximum(maps["contact"], low), _log2(maps["observed_over_expected"])
        shown += [
            ("Observed", contact, "YlOrRd", LogNorm(low, high), "balanced contacts"),
            ("Observed / expected", fold, "RdBu_r", Normalize(-2, 2), _FOLD),
        ]
    colours = "RdBu_r" if as_map else "Reds"
    shown.append(("Predicted", maps["probability"], colours, Normalize(0, 1), "probability"))
    figure = Figure((4.1 * len(shown), 4.9), layout="constrained")
    panels = figure.subplots(1, len(shown), sharey=True, squeeze=False)[0]
    middles = start + (np.arange(len(maps["called"])) + 0.5) * region.resolution / 1e6
    called = np.triu(maps["called"] == 1)
    for axes, (title, values, colours, scale, unit) in zip(panels, shown, strict=True):
        image = _show(axes, values, start, end, colours, scale)
        figure.colorbar(image, label=unit, location="bottom", shrink=0.8)
        if not as_map:
            left, right = np.nonzero(called)
            axes.scatter(middles[right], middles[left], 32, "none", edgecolors="black", lw=0.6)
        elif called.any() and len(called) > 1:
            axes.contour(middles, middles, called, [0.5], colors="black", linewidths=0.6)
        axes.set_title(title, fontsize=10)
        axes.locator_params(nbins=5)
        axes.set_xlabel(f"{region.chrom} (Mb)", parse_math=False)
    _save(figure, path)


def _log2(values: np.ndarray) -> np.ndarray:
    return np.log2(np.maximum(values, 2**-10))


def _show(
    axes: Axes, values: np.ndarray, start: float, end: float, colours: str, scale: Normalize
) -> AxesImage:
    axes.set_facecolor(_NOTHING_KNOWN)
    return axes.imshow(
        values, colours, scale, extent=(start, end, end, start), interpolation="none"
    )


def _save(figure: Figure, path: Path) -> None:
    with whole(path) as draft:
        figure.savefig(draft, dpi=110, metadata={"Software": None})
