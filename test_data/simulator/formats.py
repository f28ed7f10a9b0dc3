"""Writers of the file formats."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pybigtools
import pysam

from .assays import READ_LENGTH
from .contacts import BIN
from .genome import Chromosome

Sizes = Mapping[str, int]
COMPLEMENT = str.maketrans("ACGT", "TGCA")
SIGNS = {1: "+", -1: "-"}


def write_table(path: Path, parts: Iterable[pd.DataFrame], header: bool = False) -> None:
    packing = {"method": "gzip", "mtime": 0} if path.suffix == ".gz" else None
    pd.concat(parts).to_csv(
        path, sep="\t", index=False, header=header, quotechar="'", compression=packing
    )


def motif_hits(chromosome: Chromosome) -> pd.DataFrame:
    sites = chromosome.sites.dropna()
    return pd.DataFrame(
        {"chrom": chromosome.name, "start": sites["at"] - 9, "end": sites["at"] + 10}
        | {"name": "CTCF", "score": sites["score"].round(2), "strand": sites["strand"].map(SIGNS)}
    )


def gtf(chromosome: Chromosome) -> pd.DataFrame:
    """A gene line and a transcript line per gene."""
    genes = chromosome.genes
    about = 'gene_id "' + genes["gene_id"] + '"; gene_name "' + genes["name"] + '";'
    lines = pd.DataFrame(
        {"chrom": chromosome.name, "source": "simulated", "feature": "gene"}
        | {"start": genes["start"] + 1, "end": genes["end"], "score": "."}
        | {"strand": genes["strand"].map(SIGNS), "frame": ".", "about": about}
    )
    transcript = about + ' transcript_id "' + genes["gene_id"] + 'T1";'
    transcripts = lines.assign(feature="transcript", about=transcript)
    return pd.concat([lines, transcripts]).sort_index(kind="stable")


def write_fasta(path: Path, sizes: Sizes, chromosomes: Iterable[Chromosome]) -> None:
    """A bgzipped genome: the motifs, and between them a repeat that compresses to little."""
    planted = {chromosome.name: chromosome.sites.dropna() for chromosome in chromosomes}
    with pysam.BGZFile(str(path), "wb", None) as file:
        for name, size in sizes.items():
            sequence = bytearray(b"N" * size)
            for site in planted[name].itertuples() if name in planted else ():
                bases = site.bases if site.strand > 0 else site.bases.translate(COMPLEMENT)[::-1]
                sequence[site.at - 19 : site.at + 20] = f"{'at' * 5}{bases}{'ta' * 5}".encode()
            lines = (sequence[start : start + 80] for start in range(0, size, 80))
            file.write(f">{name}\n".encode() + b"\n".join(lines) + b"\n")


def write_bam(path: Path, sizes: Sizes, reads: Mapping[str, pd.DataFrame]) -> None:
    """A sorted BAM without an index. Reads carry no bases, which keeps it small."""
    lines = [{"SN": name, "LN": size} for name, size in sizes.items()]
    header = {"HD": {"VN": "1.6", "SO": "coordinate"}, "SQ": lines}
    with pysam.AlignmentFile(str(path), "wb", header=header) as file:
        read = pysam.AlignedSegment(file.header)
        read.query_name, read.cigarstring = "read", f"{READ_LENGTH}M"
        for chrom, table in reads.items():
            read.reference_name = chrom
            for start, reverse, quality in table.itertuples(index=False):
                read.reference_start, read.flag, read.mapping_quality = start, 16 * reverse, quality
                file.write(read)


def write_bigwig(path: Path, sizes: Sizes, parts: Iterable[pd.DataFrame]) -> None:
    rows = pd.concat(parts).sort_values(["chrom", "start"]).itertuples(index=False, name=None)
    pybigtools.open(str(path), "w").write(dict(sizes), rows)


def write_mcool(path: Path, sizes: Sizes, pixels: Mapping[str, pd.DataFrame]) -> None:
    """Raw counts at 10 and 20 kb, without weights. Bins count from each chromosome's start."""
    import cooler

    bins = cooler.binnify(pd.Series(sizes), BIN)
    first = {chrom: np.argmax(bins["chrom"] == chrom) for chrom in pixels}
    columns = ["bin1_id", "bin2_id", "count"]
    table = pd.concat(
        part[columns] + [first[name], first[name], 0] for name, part in pixels.items()
    )
    with TemporaryDirectory() as scratch:
        cooler.create_cooler(f"{scratch}/base.cool", bins, table)
        cooler.zoomify_cooler(f"{scratch}/base.cool", str(path), [BIN, 2 * BIN], 10**7)
