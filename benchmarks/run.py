"""Run the benchmarks and print their figures as Markdown tables.

usage: run.py SCRATCH [TOPIC ...]    (SCRATCH keeps large inputs from one run to the next)
"""

import importlib
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import Figure

TOPICS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef measure(" in path.read_text()
)


def figures(topic: str, scratch: Path) -> list[Figure]:
    return importlib.import_module(topic).measure(scratch)


def row(figure: Figure) -> str:
    bounds = {"≥": figure.at_least, "≤": figure.at_most}
    goal = ", ".join(f"{sign} {bound:,}" for sign, bound in bounds.items() if bound is not None)
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:#.3g}"
    verdict = "" if figure.met else ", **missed**"
    return f"| {figure.what} | {f'{value} {figure.unit}'.strip()} | {goal}{verdict} |"


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(TOPICS):
        raise SystemExit(f"{__doc__}\ntopics: {' '.join(TOPICS)}")
    scratch = Path(sys.argv[1]).resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    # A fresh process for each topic, since a command's peak memory starts at its parent's.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for topic in sys.argv[2:] or TOPICS:
            rows = map(row, pool.submit(figures, topic, scratch).result())
            print(f"\n| `{topic}` | Measured | Goal |\n|---|---|---|", *rows, sep="\n", flush=True)
