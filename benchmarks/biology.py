"""The biology step on the measured loops of three human cell lines, and on 20 samples."""

from dataclasses import replace
from itertools import cycle
from pathlib import Path

from harness import LOOP_WEAVER, Figure, run, seconds
from public_data import GENOME, sheet

from loop_weaver.calls.annotate import annotate
from loop_weaver.core import store
from loop_weaver.core.settings import DEFAULTS
from loop_weaver.inputs.load import load_samples

MANY = 20


def measure(scratch: Path) -> list[Figure]:
    cells = list(load_samples(sheet("three_cells_ctcf"), GENOME))
    folders = [scratch / "biology" / f"sample{number}" for number in range(MANY)]
    for number, (folder, cell) in enumerate(zip(folders, cycle(cells))):
        if not folder.exists():
            loops = cell.loops.sample(frac=0.95, random_state=number).sort_index()
            few = cell.only(["CTCF", "RAD21", "H3K27ac", "expression"])
            store.save(replace(few, name=folder.name, loops=loops), folder)
    step = [*LOOP_WEAVER, "step", "biology", "--outdir", scratch / "biology" / "out", "--samples"]
    three, many = run(*step, *folders[:3], "--between"), run(*step, *folders, "--between")
    calls = cells[1].true_loops(DEFAULTS).assign(strand1=1, strand2=-1)
    annotating = seconds(lambda: annotate(calls, cells[1], DEFAULTS))
    return [
        Figure(f"Annotating {len(calls):,} calls", annotating, "s", at_most=0.3),
        Figure("biology, one sample", run(*step, folders[1]).seconds, "s"),
        Figure("biology, between 3 samples (3 pairs)", three.seconds, "s"),
        Figure(f"biology, between {MANY} samples (190 pairs)", many.seconds, "s"),
        Figure(f"biology, between {MANY} samples, peak memory", many.gigabytes, "GB", at_most=3),
    ]
