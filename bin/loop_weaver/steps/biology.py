"""Write biology/: each sample's network and enhancers, or the comparisons between samples."""

from pathlib import Path

from loop_weaver.biology.between import compare_samples
from loop_weaver.biology.one_sample import analyse_sample
from loop_weaver.biology.profiles import make_profiles
from loop_weaver.calls.prediction import Prediction
from loop_weaver.core import store
from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings


def biology(
    *,
    samples: list[Path],
    predictions: tuple[Path, ...] = (),
    outdir: Path,
    between: bool = False,
    settings: Settings = DEFAULTS,
) -> None:
    """
    Args:
        between: Compare the samples with each other, in place of analysing each alone.
    """
    profiles = make_profiles(
        (store.load(Sample, folder) for folder in samples),
        (store.load(Prediction, folder) for folder in predictions),
        settings,
    )
    if not between:
        for profile in profiles:
            analyse_sample(profile, outdir)
    elif len(profiles) < 2:
        raise InputError("a comparison needs two samples or more.")
    else:
        compare_samples(profiles, settings.seed, outdir)
