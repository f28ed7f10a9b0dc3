"""Predict chromatin loops from 1D epigenomic data."""

__version__ = "0.1.0"
