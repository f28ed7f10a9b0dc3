"""The naive and Oti baselines against brute force."""

from dataclasses import replace

import pytest
from methods.paper_samples import SIZES, on, random_sample

from loop_weaver.core import tables
from loop_weaver.evaluation.motif_pairing import naive_loops, oti_loops


def literal(sample, shares):
    bound = []
    for chrom in SIZES:
        for motif in on(sample.motifs, chrom):
            peaks = on(sample.peaks["CTCF"], chrom)
            over = [one.signal for one in peaks if one.start < motif.end and one.end > motif.start]
            bound += [(motif, max(over))] if over else []
    strengths, loops = sorted((strength for _, strength in bound), reverse=True), set()
    for share in shares:
        weakest = strengths[round(share * len(bound)) - 1]
        active = [motif for motif, strength in bound if strength >= weakest]
        for one in (motif for motif in active if motif.strand == 1):
            facing = [m for m in active if m.strand == -1 and m.chrom == one.chrom]
            if downstream := [motif.start for motif in facing if motif.start > one.start]:
                loops.add((one.chrom, one.start, min(downstream)))
    return loops


def found(loops):
    return sorted(loops[["chrom", "start1", "start2"]].itertuples(index=False, name=None))


@pytest.mark.parametrize("seed", range(4))
def test_both_match_brute_force(seed):
    sample = random_sample(seed, ["wide"])
    sample = replace(sample, peaks={"CTCF": sample.peaks["wide"]})
    assert found(naive_loops(sample)) == sorted(literal(sample, [1]))
    assert found(oti_loops(sample)) == sorted(literal(sample, [1, 0.8, 0.6, 0.4, 0.2]))
    assert len(oti_loops(sample)) > len(naive_loops(sample)) > 0


def test_without_motifs_or_ctcf_there_are_no_loops():
    assert oti_loops(random_sample(1, ["POLR2A"])).empty
    assert oti_loops(replace(random_sample(1, ["CTCF"]), motifs=tables.empty(tables.MOTIFS))).empty
