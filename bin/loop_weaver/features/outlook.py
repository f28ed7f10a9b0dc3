"""What the network sees of a site: the site itself and its surroundings, but no other end."""

from collections.abc import Collection, Iterator, Sequence

from loop_weaver.features import marks, neighbours


def outlook(columns: Collection[str], assays: Sequence[str]) -> dict[str, str]:
    """Site columns, each with the one that takes its place when the chromosome is turned round."""
    couples = [couple for couple in _couples(assays) if couple[0] in columns]
    return dict(couples) | {image: column for column, image in couples}


def _couples(assays: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield from ((name, name) for name in ("ranked", "activity"))
    yield "lead", "lag"
    yield "site before", "site after"
    for stem in ("", "motif ", "summit ", *(f"{assay} " for assay in assays)):
        yield f"{stem}forward", f"{stem}reverse"
    for near in (*neighbours.FLANKS, *neighbours.LEVELS):
        yield f"forward {near} before", f"reverse {near} after"
        yield f"forward {near} after", f"reverse {near} before"
    for assay in assays:
        yield from ((assay + part,) * 2 for part in ("", " core", " best", " count", " cover"))
        yield from ((f"{assay} {flank} before", f"{assay} {flank} after") for flank in marks.RINGS)
