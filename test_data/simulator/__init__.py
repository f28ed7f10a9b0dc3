"""A seeded simulation of loop extrusion, written out in the formats of real experiments.

`python -m test_data.simulator FOLDER` writes what test_data/ holds. Tests and benchmarks call
`write_all` with other sizes, names and seeds, or use the modules one by one.
"""

from .dataset import SIZES, write_all

__all__ = ["SIZES", "write_all"]
