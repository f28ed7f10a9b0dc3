"""One sample's text tables, read and checked. Its reads and signal are only looked at."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pandas as pd

from loop_weaver.core.sample import EXPRESSION
from loop_weaver.core.settings import Settings
from loop_weaver.inputs.assays import CONTROL
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.inputs.expression import join_genes, read_expression
from loop_weaver.inputs.genome import Genome, GenomeFiles
from loop_weaver.inputs.loops import LoopFiles, read_loops
from loop_weaver.inputs.pairs import read_pairs
from loop_weaver.inputs.peaks import outside, read_peaks
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.regions import read_domains
from loop_weaver.inputs.samplesheet import DIFFERENTIAL, Row, sample_assays
from loop_weaver.inputs.source import Source

Read = list[tuple[Source, pd.DataFrame]]


@dataclass(frozen=True)
class Draft:
    name: str
    sources: list[Source]
    """All its files but the loops, with those that the run gives to every sample."""
    tables: Read
    genes: pd.DataFrame
    loops: LoopFiles

    def files(self, kind: str, assay: str = "") -> list[Source]:
        return [file for file in self.sources if (file.type, file.assay) == (kind, assay)]

    def read(self, kind: str, assay: str = "") -> dict[str, pd.DataFrame]:
        """The tables of one type and assay, by file name."""
        return {
            file.name: rows
            for file, rows in self.tables
            if (file.type, file.assay) == (kind, assay)
        }


def read_draft(
    rows: Sequence[Row],
    genome: Genome,
    files: GenomeFiles,
    settings: Settings,
    problems: Problems,
    loops: LoopFiles | None = None,
) -> Draft:
    """What can be read of one sample. `loops` stands in for its rows of loops."""
    chromosomes = genome.chromosomes
    sources = [Source.of(row) for row in rows if row.type != "loops"]
    given = {"conservation": files.conservation, "pairs": files.pairs, "domains": files.domains}
    own = {source.type for source in sources}
    sources += [Source(path, kind) for kind, path in given.items() if path and kind not in own]
    readers: dict[str, Callable[[Source], pd.DataFrame]] = {
        "peaks": lambda file: outside(read_peaks(file, chromosomes), genome.blacklist, file),
        "expression": lambda file: read_expression(file, genome),
        "domains": lambda file: read_domains(file, chromosomes),
        "pairs": lambda file: read_pairs(file, chromosomes),
        "loops": lambda file: read_loops(file, chromosomes, settings),
    }
    if files.gtf and genome.genes.empty:  # The GTF is at fault, and has been reported.
        sources = [source for source in sources if source.type != "expression"]
    texts = [] if loops else [Source.of(row) for row in rows if row.type == "loops"]
    texts += [source for source in sources if source.type in readers]
    tables = _read_all(texts, lambda file: readers[file.type](file), settings.threads, problems)
    for source in sources:
        if source.type not in readers:
            with problems.noted():
                _look_at(source, sources, chromosomes, settings)
    genes = genome.genes
    with problems.noted():
        genes = join_genes([entry for entry in tables if entry[0].type == "expression"], genome)
        _check_differential(rows, sources)
    loops = loops or LoopFiles.of([entry for entry in tables if entry[0].type == "loops"])
    return Draft(rows[0].sample, sources, tables, genes, loops)


def read_loop_files(
    rows: Sequence[Row], chromosomes: Chromosomes, settings: Settings, problems: Problems
) -> LoopFiles:
    sources = [Source.of(row) for row in rows if row.type == "loops"]
    tables = _read_all(
        sources, lambda file: read_loops(file, chromosomes, settings), settings.threads, problems
    )
    return LoopFiles.of(tables)


def _read_all(
    sources: list[Source], read: Callable[[Source], pd.DataFrame], threads: int, problems: Problems
) -> Read:
    tables = []
    with ThreadPoolExecutor(threads) as pool:
        for source, job in [(source, pool.submit(read, source)) for source in sources]:
            with problems.noted():
                tables.append((source, job.result()))
    return tables


def _check_differential(rows: Sequence[Row], sources: list[Source]) -> None:
    """Runs are planned from the samplesheet alone, so it must show which samples have levels."""
    found = [source for source in sources if source.type == EXPRESSION]
    expected = EXPRESSION in sample_assays(rows)[rows[0].sample]
    if expected and found and all(source.format == DIFFERENTIAL for source in found):
        raise found[0].problem(
            f"it holds fold changes, not levels. Write {DIFFERENTIAL} in its format column."
        )


def _look_at(
    source: Source, sources: list[Source], chromosomes: Chromosomes, settings: Settings
) -> None:
    """The quick checks of a large file, whose libraries load only when there is one."""
    if source.type == "hic":
        from loop_weaver.inputs.matrix import check_matrix, open_matrix

        check_matrix(source, chromosomes, settings)
        replicates = [file for file in sources if file.type == "hic"]
        if len(replicates) > 1:
            open_matrix(replicates, chromosomes, settings.hic_resolution)
    elif source.type == "reads":
        from loop_weaver.inputs.peak_calling import check_macs
        from loop_weaver.inputs.reads import check_reads

        check_reads(source, chromosomes)
        if source.assay not in {CONTROL, *(file.assay for file in sources if file.type == "peaks")}:
            check_macs(source)
    else:
        from loop_weaver.inputs.signal import check_conservation, check_signal

        (check_signal if source.type == "signal" else check_conservation)(source, chromosomes)
