"""From candidates and a model to a prediction."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from loop_weaver.calls.annotate import annotate
from loop_weaver.calls.calling import call_loops
from loop_weaver.calls.drivers import drivers
from loop_weaver.calls.prediction import Prediction, scores_table
from loop_weaver.calls.user_pairs import score_user_pairs
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import Settings
from loop_weaver.core.tables import lengths
from loop_weaver.methods.candidates import Candidates
from loop_weaver.models.as_trained import candidates_for, settings_for
from loop_weaver.models.model import Model
from loop_weaver.models.scoring import score_pairs, was_trained_on


def predict_loops(
    sample: Sample, candidates: Candidates | None, model: Model, settings: Settings
) -> Prediction:
    settings = settings_for(model.card, settings)
    candidates = candidates_for(model.card, sample, settings, candidates)
    card, own = model.card, was_trained_on(model, candidates)
    skipped = card.chroms if own and not card.scores_own_chroms else []
    chosen = {chrom: rows for chrom, rows in candidates.chromosomes() if chrom not in skipped}
    rows = np.concatenate([np.empty(0, np.int64), *chosen.values()])
    probability, source = score_pairs(model, candidates, rows, settings.threads)
    sites = candidates.sites[["chrom", "start", "end", "position", "strand"]]
    pairs = pd.DataFrame({"left": candidates.left[rows], "right": candidates.right[rows]})
    pairs = pairs.assign(probability=probability, model=source)

    threshold = card.threshold if settings.threshold is None else settings.threshold
    called = call_loops(sites, pairs, threshold, candidates.method.same_loop)
    loops = scores_table(sites, pairs.iloc[called]).astype({"chrom": "str", "model": "str"})
    loops = loops.assign(pair=called, length=lengths(loops))
    if card.target != "hic_map":  # whose calls are millions of pixels
        raised_by = drivers(model, candidates, rows[called], settings.threads)
        loops = annotate(loops, sample, settings).assign(drivers=raised_by)
    held_out, basis = _basis(model, own, chosen)
    if candidates.lengths[0] < card.lengths[0] or candidates.lengths[1] > card.lengths[1]:
        basis += " It saw loops of {:,} to {:,} bases only.".format(*card.lengths)
    return Prediction(
        sample=sample.name,
        method=card.method,
        target=card.target,
        assays=card.assays,
        threshold=threshold,
        trained_on=list(card.samples),
        held_out=held_out,
        basis=basis,
        facts=candidates.facts | _scope_facts(model, source),
        sites=sites,
        pairs=pairs,
        loops=loops,
        user_pairs=score_user_pairs(sample, candidates, model, settings),
        elsewhere=[
            one for one in card.provenance.get("figures", []) if one["inputs"] == "as published"
        ],
    )


def _basis(model: Model, own: bool, scored: Collection[str]) -> tuple[list[str], str]:
    """The chromosomes that are fair to evaluate, and why."""
    card = model.card
    unseen = [chrom for chrom in scored if chrom not in card.chroms]
    trained = f"The model was trained on {', '.join(card.samples)}"
    if not card.scores_own_chroms:
        return unseen, f"{trained}, and never saw the chromosomes that it is judged on."
    if not own:
        return list(scored), f"{trained}, and never saw this sample."
    if not model.folds:
        return unseen, (
            f"{trained} and has seen this sample's loops, so its scores on the training "
            "chromosomes are optimistic and are not evaluated."
        )
    if model.locals:
        return list(scored), (
            "Each score comes from a model that never saw that pair. Local models did see other "
            "pairs with the same anchors, so these figures are optimistic."
        )
    unit = "chromosome" if len(card.chroms) > 1 else "stretch of the chromosome"
    return list(scored), f"Each score comes from a model that never saw that {unit}."


def _scope_facts(model: Model, source: pd.Categorical) -> dict[str, float | str]:
    if model.card.scope == "genome":
        return {}
    unit = "domains" if model.card.scope == "tad" else "chromosomes"
    local = int((source.codes > 0).sum())
    return {
        f"{unit} with their own model": len(model.locals),
        f"{unit} left to the genome model": model.card.provenance["regions"] - len(model.locals),
        "pairs scored by a local model": local,
        "pairs scored by the genome model": len(source) - local,
    }
