"""Convert a loop file of any known format to one plain table."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from loop_weaver.inputs.convert import convert
from loop_weaver.inputs.loops import loops_as_written
from loop_weaver.inputs.source import Source


def import_loops(
    file: Path, /, *, output: Annotated[Path, Parameter(alias="-o")], format: str = ""
) -> None:
    """
    Args:
        file: The loops, gzipped or not.
        output: The table to write.
        format: The file's format, where its content does not say.
    """
    convert(Source(file, "loops", format), loops_as_written, output)
