"""The few plain sentences that sum up a sample."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import pandas as pd

from loop_weaver.report.results import Absent, Results

Overview = Mapping[str, Any]
"""The content of a sample's summary.json."""

PREDICTED = {
    "ctcf": "CTCF loops",
    "rnapii": "RNA polymerase II loops",
    "hic_loops": "Hi-C loops",
    "hic_map": "strong Hi-C contacts",
}
MOST_LISTED = 4
UNMAPPED = (
    " Accuracy could not be measured in this sample. Expect less than in those that the model was "
    "trained on."
)


def listed(names: Sequence[str]) -> str:
    if len(names) > MOST_LISTED:
        names = [*names[: MOST_LISTED - 1], f"{len(names) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def how_many(overview: Overview, calls: pd.Series) -> str:
    about = overview["methods"][calls["method"]]
    assays = about["assays"]
    source = listed(assays) if len(assays) <= MOST_LISTED else f"{len(assays)} assays"
    text = (
        f"The {calls['method']} method predicts {calls['loops']:,} "
        f"{PREDICTED[overview['target']]} from {source}."
    )
    if not calls["loops"]:
        text += f" No pair reached the threshold of {calls['threshold']:.2g}."
    if left_out := about["chromosomes_left_out"]:
        text += f" This is not the whole genome: no pair was scored on {listed(left_out)}."
    return text


def how_sure(
    name: str, method: str, overviews: Mapping[str, Overview], accuracy: pd.DataFrame
) -> str:
    """From the sample's own figures, or else those of the samples that its model learned from."""
    about = overviews[name]["methods"][method]
    if overviews[name]["target"] == "hic_map":
        return about["basis"]
    judged = accuracy[accuracy["method"] == method].set_index("sample")
    if name in judged.index:
        baselines = accuracy[(accuracy["sample"] == name) & (accuracy["kind"] == "baseline")]
        return f"{_measured(judged.loc[name], baselines)} {about['basis']}"
    lacking = "" if overviews[name]["true_loops"] else ", as it has no measured loops"
    text = f"Accuracy could not be measured in this sample{lacking}. {about['basis']}"
    if about["elsewhere"]:
        return text + _elsewhere(pd.DataFrame(about["elsewhere"]).set_index("sample"))
    if teachers := [one for one in about["trained_on"] if one in judged.index]:
        text += _elsewhere(judged.loc[teachers]) + " Expect less in another cell type."
        richest = max(len(overviews[one]["methods"][method]["assays"]) for one in teachers)
        return text + " This sample also has fewer assays." * (len(about["assays"]) < richest)
    return text + " This run has no held-out figures for that model."


def _measured(figures: pd.Series, baselines: pd.DataFrame) -> str:
    own, rival = figures["average_precision"], baselines["average_precision"].max()
    matched = (
        f"Tested against {figures['true_loops']:,} measured loops, {figures['precision']:.0%} of "
        f"the predictions match one, and they find {figures['recall']:.0%} of them. "
    )
    return (
        (matched if figures["calls"] else "No loop was predicted where it could be tested. ")
        + f"Average precision is {own:.2f}, against {rival:.2f} for the best untrained baseline"
        + ("." if own > rival else ", so the model adds nothing here.")
    )


def _elsewhere(figures: pd.DataFrame) -> str:
    """From the `precision` and `recall` by sample, which differ with each experiment's depth."""
    opening = f" In held-out tests on {listed(list(figures.index))}, "
    if figures["precision"].isna().all():
        return opening + "no loop was predicted."
    return opening + (
        f"{_range(figures['precision'])} of the predictions matched a measured loop, and they "
        f"found {_range(figures['recall'])} of those loops."
    )


def _range(shares: pd.Series) -> str:
    return " to ".join(dict.fromkeys(f"{share:.0%}" for share in (shares.min(), shares.max())))


def in_hic(results: Results, overviews: Mapping[str, Overview]) -> dict[tuple[str, str], str]:
    """By sample and method, what a measured contact map says of the predictions."""
    said = {}
    with suppress(Absent):
        tests = results.table("hic/*/*.tests.tsv").query("measure == 'observed_over_expected'")
        for one in tests.query("support == 'all' and control == 'random pairs'").itertuples():
            said[one.sample, one.method] = (
                f" In its Hi-C map, predicted loops have {one.fold:.1f} times the contacts of "
                "random pairs as far apart."
            )
    with suppress(Absent):
        maps = results.table("hic/*/*.map_accuracy.tsv").query("this_runs_map == 'yes'")
        for one in maps.itertuples():
            said[one.sample, one.method] = (
                f" In its measured map, a strong contact outscores a weak one {one.auroc:.0%} of "
                f"the time, against {one.auroc_of_distance:.0%} by distance alone."
            )
    for name, overview in overviews.items():
        for method in overview["methods"] if overview["target"] == "hic_map" else ():
            said.setdefault((name, method), UNMAPPED)
    return said
