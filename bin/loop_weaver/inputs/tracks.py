"""Each assay's peaks and track, from whichever of peaks, reads and signal a sample has."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING

import pandas as pd

from loop_weaver.core.progress import progress
from loop_weaver.core.track import Track
from loop_weaver.inputs.assays import CONTROL
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.draft import Draft
from loop_weaver.inputs.genome import Genome
from loop_weaver.inputs.peaks import join_replicates, outside
from loop_weaver.inputs.samplesheet import TRACK_TYPES
from loop_weaver.inputs.source import Source

if TYPE_CHECKING:
    from loop_weaver.inputs.reads import Reads


def measure(draft: Draft, genome: Genome) -> tuple[dict[str, pd.DataFrame], dict[str, Track]]:
    """`Sample.peaks` and `Sample.signals`. This is where reads and signal are read."""
    control = cache(lambda: _reads(draft.files("reads", CONTROL), genome.chromosomes))
    assays = {file.assay for file in draft.sources if file.type in TRACK_TYPES} - {CONTROL}
    peaks, signals = {}, {}
    for assay in progress(sorted(assays), "Reading assays"):
        peaks[assay], track = _assay(draft, assay, genome, control)
        if track is not None:
            signals[assay] = track
    return peaks, signals


def conservation(
    draft: Draft, peaks: Mapping[str, pd.DataFrame], chromosomes: Chromosomes
) -> Track | None:
    for source in draft.files("conservation"):
        from loop_weaver.inputs.signal import read_conservation

        summits = pd.concat(rows[["chrom", "summit"]] for rows in peaks.values())
        return read_conservation(source, chromosomes, summits)
    return None


def _assay(
    draft: Draft, assay: str, genome: Genome, control: Callable[[], "Reads | None"]
) -> tuple[pd.DataFrame, Track | None]:
    chromosomes = genome.chromosomes
    given = list(draft.read("peaks", assay).values())
    peaks = join_replicates(given, chromosomes) if given else None
    read_files, signal_files = draft.files("reads", assay), draft.files("signal", assay)
    track = None
    if reads := _reads(read_files, chromosomes):
        from loop_weaver.inputs.peak_calling import call_peaks

        if peaks is None:
            called = call_peaks(reads, control(), chromosomes)
            peaks = outside(called, genome.blacklist, read_files[0])
        track = reads.track(peaks)
        for file in signal_files:
            file.note(f"it is not used, because {assay} also has reads.")
    elif signal_files:
        from loop_weaver.inputs.signal import read_signal
        from loop_weaver.inputs.signal_peaks import peaks_in

        track = read_signal(signal_files, chromosomes)
        if peaks is None:
            found = peaks_in(track, chromosomes, signal_files[0])
            peaks = outside(found, genome.blacklist, signal_files[0])
    assert peaks is not None
    if track is not None and peaks["signal"].isna().any():
        peaks = peaks.assign(signal=track.sums(peaks) / (peaks["end"] - peaks["start"]))
        (read_files or signal_files)[0].note(f"it gives the {assay} peaks their strength.")
    return peaks, track


def _reads(files: list[Source], chromosomes: Chromosomes) -> "Reads | None":
    if not files:
        return None
    from loop_weaver.inputs.reads import read_reads

    return read_reads(files, chromosomes)
