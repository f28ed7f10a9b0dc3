"""The `loop-weaver` command. A subcommand's module is imported only when it runs."""

import ast
import sys
from pathlib import Path

from cyclopts import App, Parameter

from loop_weaver import __version__
from loop_weaver.core.errors import InputError


def _register(app: App, folder: str) -> None:
    """Offer each module of `folder` as a subcommand, described by its docstring's first line."""
    for path in sorted((Path(__file__).parent / folder).glob("[a-z]*.py")):
        summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        app.command(
            f"loop_weaver.{folder}.{path.stem}:{path.stem}",
            name=path.stem.replace("_", "-"),
            help=summary.partition("\n")[0],
        )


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
    try:
        app(arguments)
    except (InputError, OSError) as problem:
        print(f"Error: {problem}", file=sys.stderr)
        raise SystemExit(1) from None
