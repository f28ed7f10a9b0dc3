"""A validation's files under hic/."""

from loop_weaver.calls.bedpe import pair_names
from loop_weaver.core.files import write_tsv
from loop_weaver.core.skipping import CannotRun
from loop_weaver.core.tables import SPANS
from loop_weaver.hic import comparison, pictures, pileup
from loop_weaver.hic.outputs import Outputs
from loop_weaver.hic.validation import USED, Validation

_SHARED_ORIGIN = (
    "The model learnt from this sample's Hi-C loops. If they were called in this matrix, it is "
    "no independent experiment."
)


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
