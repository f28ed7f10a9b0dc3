"""Holding a genome's worth of records on disk, so that one chromosome is in memory at a time."""

import os
import tempfile
import weakref

import numpy as np
from numpy.typing import DTypeLike


class Spool:
    """Arrays by chromosome, in a nameless temporary file that lasts as long as this object."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.dtype = np.dtype(dtype)
        self.chroms: dict[str, list[tuple[int, int]]] = {}
        """For each chromosome, the offset and length in bytes of each of its parts."""
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, chrom: str, records: np.ndarray) -> None:
        if len(records):
            content = np.ascontiguousarray(records, self.dtype)
            self.chroms.setdefault(chrom, []).append((self._file.tell(), content.nbytes))
            self._file.write(content.data)
            self._file.flush()

    def get(self, chrom: str) -> np.ndarray:
        """All that was added for the chromosome, in the order of adding."""
        content = bytearray()
        for offset, length in self.chroms.get(chrom, []):
            content += os.pread(self._file.fileno(), length, offset)
        return np.frombuffer(content, self.dtype)
