"""The `loop-weaver` command. A subcommand's module is imported only when it runs."""

import ast
import gc
import sys
from pathlib import Path

from cyclopts import App, Parameter

from loop_weaver import __version__
from loop_weaver.core.errors import InputError

_BOOSTING = {"predict", "perturb", "train", "refine", "score"}


def _register(app: App, folder: str) -> None:
    """Offer each module of `folder` as a subcommand, described by its docstring's first line."""
    for path in sorted((Path(__file__).parent / folder).glob("[a-z]*.py")):
        summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        app.command(
            f"loop_weaver.{folder}.{path.stem}:{path.stem}",
            name=path.stem.replace("_", "-"),
            help=summary.partition("\n")[0],
        )


def _start_quickly(app: App) -> None:
    """Import what the subcommand needs, at half the usual cost. Only for a process of our own.

    What imports create lasts to the end, so the garbage collector need never search it. LightGBM
    would import scikit-learn, for wrappers that we do not use.
    """
    gc.disable()
    words, _, _ = app.parse_commands()
    if _BOOSTING.intersection(words) and "sklearn" not in sys.modules:
        sys.modules["sklearn"] = None  # type: ignore[assignment]
        import lightgbm  # noqa: F401

        del sys.modules["sklearn"]
    gc.freeze()
    gc.enable()


def main(arguments: list[str] | None = None) -> None:
    """Run one subcommand. Bad input ends with its message and exit status 1."""
    app = App(
        name="loop-weaver",
        help="Predict chromatin loops from 1D epigenomic data.",
        version=__version__,
        default_parameter=Parameter(negative=(), consume_multiple=True),
        result_action="return_none",
    )
    steps = App(name="step", help="Run one step of the pipeline by hand.")
    _register(app, "commands")
    _register(steps, "steps")
    app.command(steps)
    if arguments is None:
        _start_quickly(app)
    try:
        app(arguments)
    except (InputError, OSError) as problem:
        print(f"Error: {problem}", file=sys.stderr)
        raise SystemExit(1) from None
