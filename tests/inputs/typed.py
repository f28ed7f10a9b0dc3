"""Small input files, typed out in the tests."""

from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.source import Source

SIZES = {"chr2": 5_000_000, "chr1": 9_000_000, "chrM": 16_000, "chrUn_gl000220": 160_000}
CHROMOSOMES = Chromosomes(SIZES)


def write(path, text):
    """Write the lines of `text`, unindented, with tabs for spaces and spaces for `~`."""
    lines = ["\t".join(line.split()).replace("~", " ") for line in text.strip().splitlines()]
    path.write_text("\n".join(lines) + "\n")
    return path


def source(folder, kind, text, format="", assay="", name="file.txt"):
    return Source(write(folder / name, text), kind, format, assay)


def rows(table, columns=None):
    return [tuple(row) for row in table[columns.split() if columns else table.columns].values]
