"""The bins of a Hi-C matrix or a predicted contact map."""

from loop_weaver.core.settings import Settings

USUAL_RESOLUTION = 10_000


def bin_size(settings: Settings) -> int:
    return settings.hic_resolution or USUAL_RESOLUTION
