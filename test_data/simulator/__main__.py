"""Write the simulated data into a folder."""

import cyclopts

from .dataset import write_all

cyclopts.run(write_all)
