"""SAM, BAM and CRAM files as the fragments that their reads stand for."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter

import numpy as np
import pysam

from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.fragments import from_ends, from_read
from loop_weaver.inputs.source import Source
from loop_weaver.inputs.streaming import Parts, by_chromosome, check_lengths

MIN_QUALITY = 20
_BATCH = 250_000
_FIELDS = {
    "flag": "i4",
    "mapping_quality": "i4",
    "reference_id": "i4",
    "reference_start": "i8",
    "reference_end": "f8",  # NaN for an unaligned read
    "next_reference_start": "i8",
}
# Flag, chromosome, position, quality, CIGAR and the mate's position. Asking for the bases or the
# template length too would make htslib look for the reference, on disk or on the network.
_CRAM_OPTIONS = ["required_fields=0xfe", "decode_md=0"]


@contextmanager
def alignments(source: Source, chromosomes: Chromosomes) -> Iterator[pysam.AlignmentFile]:
    """The open file, once its header and its end have been checked. No index is used."""
    pysam.set_verbosity(0)
    try:
        with (
            source.path.open("rb") as raw,
            pysam.AlignmentFile(raw, check_sq=False, format_options=_CRAM_OPTIONS) as file,
        ):
            if file.is_cram and b"EOF" not in source.last_bytes(38):
                raise source.damaged("it has no end marker")
            if not file.references:
                raise source.problem("its header names no chromosomes. Give aligned reads.")
            check_lengths(
                dict(zip(file.references, file.lengths, strict=True)), source, chromosomes
            )
            yield file
    except (OSError, ValueError) as problem:
        raise source.damaged(problem) from None


def bam_fragments(source: Source, chromosomes: Chromosomes) -> Parts:
    """The fragments that pass the filters, a batch and a chromosome at a time."""
    for names, reads in _batches(source, chromosomes):
        source.count("read", len(reads))
        reads = _sound(reads, source)
        yield from by_chromosome(
            _fragments(reads), reads["reference_id"], names, source, chromosomes
        )


def _batches(source: Source, chromosomes: Chromosomes) -> Iterator[tuple[tuple, np.ndarray]]:
    with alignments(source, chromosomes) as file:
        names, records = file.references, map(attrgetter(*_FIELDS), file)
        while len(reads := np.fromiter(islice(records, _BATCH), list(_FIELDS.items()))):
            yield names, reads


def _sound(reads: np.ndarray, source: Source) -> np.ndarray:
    """One read per fragment, of those that are well aligned. Each other is counted once."""
    flag = reads["flag"]
    second = (flag & pysam.FPAIRED > 0) & (flag & pysam.FREAD2 > 0)
    faults = {
        "unaligned": np.isnan(reads["reference_end"]) | (reads["reference_id"] < 0),
        "secondary or supplementary": flag & (pysam.FSECONDARY | pysam.FSUPPLEMENTARY) > 0,
        "mates, as a pair counts once": np.where(_facing(flag), flag & pysam.FREVERSE == 0, second),
        "that failed quality checks": flag & pysam.FQCFAIL > 0,
        f"with mapping quality below {MIN_QUALITY}": reads["mapping_quality"] < MIN_QUALITY,
        "duplicates": flag & pysam.FDUP > 0,
    }
    kept = np.ones(len(reads), bool)
    for event, faulty in faults.items():
        source.count(event, int(np.count_nonzero(kept & faulty)))
        kept &= ~faulty
    return reads.compress(kept)


def _fragments(reads: np.ndarray) -> np.ndarray:
    start, end = reads["reference_start"], reads["reference_end"].astype(np.int64)
    mate, flag = reads["next_reference_start"], reads["flag"]
    single = from_read(start, end, flag & pysam.FREVERSE > 0)
    return np.where(_facing(flag) & (mate >= 0) & (mate < end), from_ends(mate, end), single)


def _facing(flag: np.ndarray) -> np.ndarray:
    """Whether each read is of a proper pair on opposite strands, whose - read knows both ends."""
    opposite = (flag & pysam.FREVERSE > 0) != (flag & pysam.FMREVERSE > 0)
    return opposite & (flag & pysam.FPROPER_PAIR > 0)
