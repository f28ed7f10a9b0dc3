"""The analyses that need one sample only, and their files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from loop_weaver.biology.enhancers import MARK
from loop_weaver.biology.files import Skipped, write_bed, write_genes, write_skipped
from loop_weaver.biology.graphml import write_graphml
from loop_weaver.biology.network import HUB, NON_HUB, Network
from loop_weaver.biology.profiles import LoopSet, Profile
from loop_weaver.biology.statistics import median, rank_correlation, rank_test, share
from loop_weaver.core.files import write_tsv

Row = dict[str, object]


def analyse_sample(profile: Profile, outdir: Path) -> None:
    """Write biology/samples/SAMPLE."""
    folder = outdir / "biology" / "samples" / profile.name
    write_skipped(_skipped(profile), folder)
    if (enhancers := profile.enhancers) is not None:
        write_tsv(enhancers.assign(sample=profile.name), folder / "enhancers.tsv")
        write_bed(enhancers[enhancers["super"]], folder / "super_enhancers.bed")
    for name, one in sorted(profile.sets.items()):
        if len(one.network.edges):
            _write_set(profile, name, folder / name)


def _skipped(profile: Profile) -> Iterator[Skipped]:
    if profile.enhancers is None:
        yield "Super-enhancers", profile.name, f"They need {MARK} peaks, reads or signal."
    if profile.genes.empty:
        yield "Genes inside loops", profile.name, "They need a GTF or an expression table."
    for assay, peaks in profile.proteins.items():
        if peaks["signal"].nunique() < 2:
            yield "Binding at hubs", profile.name, f"The {assay} peaks have no strengths."
    for name, one in profile.sets.items():
        if one.network.edges.empty:
            yield "Network", profile.name, f"There are no loops ({name.replace('_', ' by ')})."


def _write_set(profile: Profile, name: str, folder: Path) -> None:
    def write(table: pd.DataFrame, file: str) -> None:
        table.insert(0, "sample", profile.name)
        table.insert(0, "loops", name)
        write_tsv(table, folder / file)

    one = profile.sets[name]
    network, nodes = one.network, one.network.nodes
    sizes = nodes["component"].value_counts().rename("size")
    write(pd.DataFrame([_shape(network, sizes)]), "network.tsv")
    write(nodes["degree"].value_counts().sort_index().reset_index(name="anchors"), "degrees.tsv")
    write(sizes.value_counts().sort_index().reset_index(name="components"), "components.tsv")
    if rows := list(_binding(network, profile)):
        write(pd.DataFrame(rows), "hub_binding.tsv")
    write_graphml(network, folder / "network.graphml")
    write_bed(nodes, folder / "anchors.bed")
    write_bed(network.with_role(HUB), folder / "hubs.bed")
    write_bed(network.with_role(NON_HUB), folder / "non_hubs.bed")
    if len(profile.genes):
        genes = _genes(one, profile.genes)
        write(pd.DataFrame([_enclosed(one, genes)]), "genes_in_loops.tsv")
        write_genes(genes[genes["enclosing_loops"] > 0], folder / "genes_in_loops.txt")
        write_genes(genes, folder / "all_genes.txt")


def _shape(network: Network, sizes: pd.Series) -> Row:
    degree = network.nodes["degree"]
    return {
        "anchors": len(degree),
        "edges": len(network.edges),
        "components": len(sizes),
        "largest_component": sizes.max(),
        "mean_degree": degree.mean(),
        "highest_degree": degree.max(),
        "hubs": len(network.with_role(HUB)),
        "lowest_hub_degree": network.with_role(HUB)["degree"].min(),
    }


def _binding(network: Network, profile: Profile) -> Iterator[Row]:
    degree = network.nodes["degree"].to_numpy()
    for protein, peaks in profile.proteins.items():
        if peaks["signal"].nunique() < 2:
            continue
        hubs, others = (network.with_role(role)[protein].to_numpy() for role in (HUB, NON_HUB))
        yield {
            "protein": protein,
            "hub_median": median(hubs),
            "non_hub_median": median(others),
            "p": rank_test(hubs, others),
            "degree_correlation": rank_correlation(degree, network.nodes[protein].to_numpy()),
        }


def _genes(one: LoopSet, genes: pd.DataFrame) -> pd.DataFrame:
    """The genes of the chromosomes that the set covers, with their `enclosing_loops`."""
    genes = genes.assign(enclosing_loops=np.bincount(one.genes[1], minlength=len(genes)))
    return genes[genes["chrom"].isin(one.chroms)]


def _enclosed(one: LoopSet, genes: pd.DataFrame) -> Row:
    inside, level = genes["enclosing_loops"] > 0, genes["expression"]
    return {
        "genes": len(genes),
        "share_of_genes_inside": share(inside.sum(), len(genes)),
        "share_of_loops_with_a_gene": share(len(np.unique(one.genes[0])), len(one.loops)),
        "median_expression_inside": median(level[inside].dropna().to_numpy()),
        "median_expression_outside": median(level[~inside].dropna().to_numpy()),
    }
