"""Predict chromatin loops from 1D epigenomic data. The library's interface is `loop_weaver.api`."""

__version__ = "0.1.0"
