"""Imports follow the flow of data."""

import re
import subprocess
import sys
from pathlib import Path

import loop_weaver

STAGES = [
    {"core"},
    {"inputs"},
    {"anchors"},
    {"features"},
    {"methods"},
    {"models"},
    {"calls"},
    {"api"},
    {"evaluation"},
    {"hic", "biology"},
    {"report"},
    {"steps", "commands", "cli"},
]
LEVEL = {name: level for level, names in enumerate(STAGES) for name in names}


def test_no_stage_imports_a_later_one():
    root, backwards = Path(loop_weaver.__file__).parent, []
    for path in set(root.rglob("*.py")) - {root / "__init__.py"}:
        own = Path(path.relative_to(root).parts[0]).stem
        for other in re.findall(r"from loop_weaver(?:\.| import )([a-z]\w+)", path.read_text()):
            if LEVEL[other] > LEVEL[own]:
                backwards.append(f"{path.relative_to(root)} imports {other}")
    assert backwards == []


def test_predict_with_boosted_trees_loads_no_scikit_learn(test_data, tmp_path):
    program = "import sys, loop_weaver.cli as c; c.main(); print(*sys.modules)"
    options = "--input=minimal.csv", "--chrom-sizes=genome.chrom.sizes", "--motifs=motifs.bed.gz"
    command = [sys.executable, "-c", program, "predict", *options, f"--outdir={tmp_path}"]
    loaded = subprocess.check_output(command, cwd=test_data, text=True).split()
    assert "loop_weaver.calls.outputs" in loaded
    assert {"sklearn", "scipy.stats", "matplotlib"}.isdisjoint(loaded)


def test_help_lists_the_commands_without_loading_their_libraries():
    command = [sys.executable, "-X", "importtime", "-c", "import loop_weaver.cli as c; c.main()"]
    done = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    assert "predict" in done.stdout
    assert "| numpy" not in re.sub(" +", " ", done.stderr)
