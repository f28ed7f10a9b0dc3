"""A prediction's files in a results folder."""

from pathlib import Path

import pyarrow as pa

from loop_weaver.calls.bedpe import pair_names, write_bedpe, write_scores
from loop_weaver.calls.browser_tracks import write_interact, write_longrange
from loop_weaver.calls.prediction import Prediction


def write_prediction(prediction: Prediction, outdir: Path, threads: int = 1) -> None:
    def path(suffix: str) -> Path:
        return outdir / "predictions" / prediction.sample / f"{prediction.method}.{suffix}"

    loops, own = prediction.loops, prediction.user_pairs
    write_scores(prediction, path("scores.bedpe.gz"), threads)
    write_bedpe(loops, pair_names(loops["pair"].to_numpy()), path("loops.bedpe"))
    if prediction.target != "hic_map":  # whose track is its .cool file
        write_interact(prediction, path("interact.bed"))
        write_longrange(prediction, path("longrange.txt"))
    if len(own):
        write_bedpe(own, pa.array(own["name"]), path("pairs.bedpe"))
    else:
        path("pairs.bedpe").unlink(missing_ok=True)
