"""From a samplesheet to samples: everything is checked first, and the heavy work comes after."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from loop_weaver.core.sample import Sample
from loop_weaver.core.settings import DEFAULTS, Settings
from loop_weaver.core.targets import TARGETS
from loop_weaver.inputs import assembly
from loop_weaver.inputs.draft import Draft, read_draft
from loop_weaver.inputs.genome import Genome, GenomeFiles, read_genome, with_motifs
from loop_weaver.inputs.problems import Problems
from loop_weaver.inputs.regions import disjoint_domains
from loop_weaver.inputs.samplesheet import Row, by_sample, check_protein, located, sound_rows
from loop_weaver.inputs.source import Source, ledger, notes
from loop_weaver.inputs.tracks import conservation, measure

_DRAFTS_HELD = 4
_COHESIN = ("RAD21", "SMC3")


def load_samples(
    sheet: Path, files: GenomeFiles, settings: Settings = DEFAULTS
) -> Iterator[Sample]:
    """Check all inputs now, and build each sample when it is asked for."""
    problems = Problems()
    return load_rows(located(sound_rows(sheet, problems), sheet), files, settings, problems)


def load_rows(
    rows: Sequence[Row], files: GenomeFiles, settings: Settings, earlier: Problems | None = None
) -> Iterator[Sample]:
    """`load_samples` for rows whose paths can be opened. `earlier` problems are raised too."""
    problems = earlier or Problems()
    checked, drafts = check_inputs(rows, files, settings, problems)
    problems.stop_if_any()
    assert checked is not None
    genome = with_motifs(checked, files, settings.threads)

    def sample(name: str, own: list[Row]) -> Sample:
        draft = drafts.pop(name, None) or read_draft(own, genome, files, settings, problems)
        problems.stop_if_any()
        return finish(draft, genome, settings, tables_checked=files.motifs is not None)

    return (sample(name, own) for name, own in by_sample(rows).items())


def check_inputs(
    rows: Sequence[Row], files: GenomeFiles, settings: Settings, problems: Problems
) -> tuple[Genome | None, dict[str, Draft]]:
    """Note every problem. Returns the first few drafts; more would fill the memory."""
    genome = read_genome(files, problems)
    drafts: dict[str, Draft] = {}
    for name, own in by_sample(rows).items():
        with problems.noted():
            check_protein(own, settings.target)
        if genome is None:
            for source in (Source.of(row) for row in own if row.type != "hic"):
                with problems.noted():
                    source.require_file()
            continue
        draft = read_draft(own, genome, files, settings, problems)
        _check_assemblies(draft, {}, genome, settings, problems)
        if len(drafts) < _DRAFTS_HELD:
            drafts[name] = draft
    return genome, drafts


def finish(
    draft: Draft, genome: Genome, settings: Settings, tables_checked: bool = False
) -> Sample:
    """Read the reads and signal, check what only they can show, and join the replicates."""
    chromosomes = genome.chromosomes
    peaks, signals = measure(draft, genome)
    if signals or not tables_checked:
        problems = Problems()
        _check_assemblies(draft, peaks, genome, settings, problems)
        problems.stop_if_any()
    given = dict(zip(["user_pairs"], draft.read("pairs").values(), strict=False))
    return Sample(
        name=draft.name,
        sizes=chromosomes.sizes,
        peaks=peaks,
        motifs=genome.motifs,
        signals=signals,
        conservation=conservation(draft, peaks, chromosomes),
        genes=draft.genes,
        domains=disjoint_domains(list(draft.read("domains").values()), chromosomes),
        blacklist=genome.blacklist,
        loops=draft.loops.joined(chromosomes),
        ledger=pd.concat(
            [ledger(draft.sources), draft.loops.ledger, genome.ledger], ignore_index=True
        ),
        notes=[*notes(draft.sources), *draft.loops.notes, *genome.notes],
        **given,
    )


def _check_assemblies(
    draft: Draft,
    measured: Mapping[str, pd.DataFrame],
    genome: Genome,
    settings: Settings,
    problems: Problems,
) -> None:
    """Compare motifs, loops, replicates and cohesin with the peaks that they should lie on."""

    def peak_files(assay: str) -> dict[str, pd.DataFrame]:
        origins = draft.files("reads", assay) or draft.files("signal", assay)
        called = {origins[0].name: measured[assay]} if origins and assay in measured else {}
        return draft.read("peaks", assay) or called

    target = TARGETS[settings.target]
    for protein in dict.fromkeys(["CTCF", target.protein]):
        if not (replicates := peak_files(protein)):
            continue
        name, peaks = max(replicates.items(), key=lambda entry: len(entry[1]))
        words = f"the {protein} peaks of {name}"
        if protein == "CTCF" and len(genome.motifs):
            with problems.noted():
                assembly.check_motifs(genome.motifs, genome.motif_origin, peaks, words)
        partners = [protein, *_COHESIN] if protein == "CTCF" else [protein]
        for file, others in (entry for assay in partners for entry in peak_files(assay).items()):
            with problems.noted():
                assembly.check_partner(others, file, peaks, words)
        for file, loops in zip(draft.loops.names, draft.loops.tables, strict=True):
            if protein == target.protein and loops["assay"].iloc[0] in target.loop_assays:
                with problems.noted():
                    assembly.check_loops(loops, file, peaks, words)
