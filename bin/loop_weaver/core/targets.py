"""What can be predicted, and which experiments speak to it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    protein: str
    """The assay whose peaks every sample must have."""
    loop_assays: tuple[str, ...]
    """The samplesheet's `loops` assays that are this target's truth."""


TARGETS = {
    "ctcf": Target("CTCF", ("CTCF", "RAD21")),
    "rnapii": Target("POLR2A", ("POLR2A",)),
    "hic_loops": Target("CTCF", ("HiC",)),
    "hic_map": Target("CTCF", ()),
}
