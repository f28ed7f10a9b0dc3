"""Writing a predicted contact map as a .cool."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import cooler
import h5py
import numpy as np
import pandas as pd

from loop_weaver import __version__
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core.files import whole

_PIXELS_AT_ONCE = 2_000_000


def write_map(prediction: Prediction, sizes: Mapping[str, int], outdir: Path) -> None:
    """Write predictions/SAMPLE/METHOD.cool, whose `count` is each scored pixel's probability."""
    resolution = int(prediction.facts["resolution"])
    bins = cooler.binnify(pd.Series(sizes), resolution)
    first_bin = dict(zip(sizes, np.flatnonzero(bins["start"] == 0), strict=True))
    sites = prediction.sites
    numbers = (sites["chrom"].map(first_bin) + sites["start"] // resolution).to_numpy(np.int64)

    def pixels() -> Iterator[pd.DataFrame]:
        for first in range(0, len(prediction.pairs), _PIXELS_AT_ONCE):
            pairs = prediction.pairs.iloc[first : first + _PIXELS_AT_ONCE]
            ends = {"bin1_id": numbers[pairs["left"]], "bin2_id": numbers[pairs["right"]]}
            yield pd.DataFrame(ends | {"count": pairs["probability"].to_numpy()})

    about = {"sample": prediction.sample, "method": prediction.method, "version": __version__}
    with whole(outdir / "predictions" / prediction.sample / f"{prediction.method}.cool") as draft:
        dated = draft.parent / "dated.cool"
        cooler.create_cooler(
            str(dated), bins, pixels(), dtypes={"count": np.float32}, metadata=about, ordered=True
        )
        _copy_without_date(dated, draft)


def _copy_without_date(dated: Path, path: Path) -> None:
    """A deleted attribute would leave its bytes behind, and two runs' files would differ."""
    with h5py.File(dated, "r") as source, h5py.File(path, "w") as copy:
        copy.attrs.update({key: one for key, one in source.attrs.items() if key != "creation-date"})
        for group in source:
            source.copy(group, copy)
