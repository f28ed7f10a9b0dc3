"""A region as users type it."""

import re

from loop_weaver.core.errors import InputError
from loop_weaver.core.sample import Sample
from loop_weaver.inputs.chromosomes import Chromosomes
from loop_weaver.models.model import Region

AROUND_GENE = 500_000
_POSITION = r"(\d[\d,]*(?:\.\d+)?)\s*(kb?|mb?|bp)?"
_RANGE = re.compile(rf"(.+?)[:\s]\s*{_POSITION}\s*(?:[-\N{{EN DASH}}\s]|\.\.)\s*{_POSITION}", re.I)
_UNITS = {"k": 1_000, "m": 1_000_000, "b": 1}


def find_region(text: str, sample: Sample) -> Region:
    """`chr2:1,000,001-2,000,000` as a genome browser counts, `chr2:1-2Mb`, or a gene's name."""
    text = text.strip()
    if not (typed := _RANGE.fullmatch(text)):
        return _around_gene(text, sample)
    name, first, first_unit, last, last_unit = typed.groups()
    if (chrom := Chromosomes(sample.sizes).resolve(name)) is None:
        known = ", ".join(list(sample.sizes)[:30])
        raise InputError(f"the region's chromosome '{name}' is not one of {known}.")
    start, end = _bases(first, first_unit or last_unit), _bases(last, last_unit or first_unit)
    start, size = max(start - (not first_unit and not last_unit), 0), sample.sizes[chrom]
    if start >= size:
        raise InputError(f"the region '{text}' starts past the end of {chrom}, at {size:,}.")
    if end - start < 100:
        raise InputError(f"the region '{text}' must end at least 100 bases after its start.")
    return Region(chrom, start, min(end, size))


def _bases(number: str, unit: str | None) -> int:
    return round(float(number.replace(",", "")) * _UNITS[(unit or "b")[0].lower()])


def _around_gene(name: str, sample: Sample) -> Region:
    names = sample.genes[["name", "gene_id"]].apply(lambda column: column.str.casefold())
    genes = sample.genes[(names == name.casefold()).any(axis=1)]
    if genes.empty:
        raise InputError(
            f"'{name}' is neither a region, such as chr2:1,000,001-2,000,000, nor a known gene. "
            "Genes come from --gtf or an expression row."
        )
    chrom, start, end = genes["chrom"].iloc[0], int(genes["start"].min()), int(genes["end"].max())
    if genes["chrom"].nunique() > 1 or genes["start"].max() - start > 2 * AROUND_GENE:
        places = ", ".join(f"{one.chrom}:{one.start + 1}" for one in genes.head(5).itertuples())
        raise InputError(f"there are several genes {name}, at {places}. Give a region instead.")
    return Region(chrom, max(start - AROUND_GENE, 0), min(end + AROUND_GENE, sample.sizes[chrom]))
