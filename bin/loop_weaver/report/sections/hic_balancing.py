"""How each Hi-C matrix was balanced."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Cards, Chapter, Section

HOW_TO_READ = """Balancing gives every bin the same total of contacts, so that bins that are easy to
sequence do not look like anchors. Each chromosome is balanced by itself. A vector stored in the
file is used only if it evens out the row sums. Raw counts are never used instead."""


def sections(results: Results) -> Iterator[Section]:
    chroms = results.table("hic/*/*.balancing.tsv", text=["chrom"])
    chroms = chroms.drop_duplicates(["sample", "chrom"])
    cards: dict[str, list[str]] = {}
    for summary in results.records("hic/*/*.summary.json"):
        own = chroms[chroms["sample"] == summary["sample"]]
        stored = own.loc[own["note"].isna(), "weights"].value_counts()
        cards[summary["sample"]] = [
            f"Read in bins of {summary['resolution']:,} bases. Masked are "
            f"{(own['bins'] - own['with_contacts']).sum():,} bins without contacts and "
            f"{own['masked'].sum():,} with too few, of {own['bins'].sum():,}.",
            *(f"Weights for {n} of {len(own)} chromosomes: {name}." for name, n in stored.items()),
            *summary["notes"],
            *summary["caveats"],
        ]
    yield Section(Chapter.HIC, 70, "Balancing", HOW_TO_READ, Cards(cards))
