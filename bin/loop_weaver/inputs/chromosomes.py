"""Which sequences of an assembly are used, and the other ways in which files spell them."""

import re
from collections.abc import Mapping

_NEVER = re.compile(
    r"(chr)?(m|mt|mtdna|mito.*|pt|pltd|chloroplast|ebv)|.*_(random|alt|fix|decoy|hap\d+|patch)"
    r"|hs37d5|hla-.*|(chr_)?hschr.*",
    re.IGNORECASE,
)
_CHROMOSOME = re.compile(
    r"chr(?!_?un?($|[_.\d])|unk|uextra|.*(scaffold|contig|unloc)).+"
    r"|[a-z]?\d{1,3}([a-z]{1,2}\d?|_\d+[ls]|\.\d)?|[xyzw]\d?|[ivx]+|(lg|group|super_)[a-z\d]+",
    re.IGNORECASE,
)
_CHROMOSOME_ACCESSION = re.compile(r"(NC_|AC_|CM|NT_03[37]\d{3}\b)[\d.]*")
_LONGEST_ORGANELLE = 100_000


class Chromosomes:
    """Built from an assembly's sizes, or from `Sample.sizes`, all of which it keeps."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self.assembly = dict(sizes)
        """Every sequence, those left out too."""
        self.sizes = _kept(self.assembly)
        """The chromosomes in use, in the order given."""
        self._names = {_plain(name): name for name in reversed(self.assembly)}

    def resolve(self, name: str) -> str | None:
        """The name in `sizes` that a file means by `name`, if there is one."""
        found = self.in_assembly(name)
        return found if found in self.sizes else None

    def in_assembly(self, name: str) -> str | None:
        """Like `resolve`, but the sequences that are left out count too."""
        return name if name in self.assembly else self._names.get(_plain(name))


def _plain(name: str) -> str:
    name = name.strip().lower().removeprefix("chr")
    return "m" if name == "mt" else name


def _kept(sizes: dict[str, int]) -> dict[str, int]:
    """The named chromosomes if they hold half of the assembly, else the scaffolds too."""
    nuclear = {
        name: size
        for name, size in sizes.items()
        if not _NEVER.fullmatch(name)
        and not (_CHROMOSOME_ACCESSION.fullmatch(name) and size < _LONGEST_ORGANELLE)
    }
    named = {
        name: size
        for name, size in nuclear.items()
        if _CHROMOSOME.fullmatch(name) or _CHROMOSOME_ACCESSION.fullmatch(name)
    }
    return named if 2 * sum(named.values()) >= sum(nuclear.values()) else nuclear
