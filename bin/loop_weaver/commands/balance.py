"""Compute the Knight-Ruiz weights of a Hi-C matrix."""

import sys
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from cyclopts import Parameter

from loop_weaver.core.errors import InputError
from loop_weaver.core.files import write_tsv
from loop_weaver.core.progress import progress
from loop_weaver.hic.balancing import balancing_notes, find_weights
from loop_weaver.inputs.matrix import file_of, open_matrix


def balance(
    matrix: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    resolution: int | None = None,
) -> None:
    """
    Args:
        matrix: A .cool, .mcool or .hic file. It is only read.
        output: The table to write: chrom, start, end and weight. Weights multiply, make each row
            sum to 1, and are empty for masked bins.
        resolution: The bin size in bases; by default the stored one nearest to 10 kb.
    """
    contacts = open_matrix([matrix], None, resolution)
    if output.exists() and output.samefile(file_of(matrix)[0]):
        raise InputError("this is the matrix itself. Name another file for the weights.", output)
    tables, summaries = [], []
    for chrom, size in progress(contacts.sizes.items(), "Balancing"):
        found = find_weights(contacts.counts(chrom), contacts.vectors(chrom), solve=True)
        starts = np.arange(0, size, contacts.resolution)
        bins = {"chrom": chrom, "start": starts, "end": np.append(starts[1:], size)}
        tables.append(pd.DataFrame(bins | {"weight": found.weights}))
        summaries.append(found.summary(chrom))
    table, notes = pd.concat(tables), balancing_notes(summaries, contacts.resolution)
    if table["weight"].isna().all():
        raise InputError(" ".join(["no chromosome could be balanced.", *notes]), matrix)
    write_tsv(table, output)
    print(*notes, sep="\n", file=sys.stderr)
