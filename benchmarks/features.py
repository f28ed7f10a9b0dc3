"""Building Lollipop's features for every candidate pair of HeLa, on one core."""

from pathlib import Path

from harness import Figure, seconds
from public_data import GENOME, sheet

from loop_weaver.core.settings import Settings
from loop_weaver.inputs.load import load_samples
from loop_weaver.methods.candidates import find_candidates

LOLLIPOPS_OWN = 1_160
"""Pairs a second of Lollipop's own program. Measured earlier on this hardware, and not run here."""


def measure(scratch: Path) -> list[Figure]:
    settings = Settings(threads=1)
    (sample,) = load_samples(sheet("hela_ctcf"), GENOME, settings)
    built = []

    def build() -> None:
        candidates = find_candidates(sample, "lollipop", settings)
        built.extend(len(candidates.matrix(rows)) for _, rows in candidates.chromosomes())

    taken = seconds(build)
    speed = sum(built) / taken
    return [
        Figure("Lollipop's features, with sites and labels", speed, "pairs/s", at_least=1_000_000),
        Figure(
            "The same, against Lollipop's recorded speed",
            speed / LOLLIPOPS_OWN,
            "times",
            at_least=2,
        ),
    ]
