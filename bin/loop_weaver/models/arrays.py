"""Named arrays as the bytes of a model file: NumPy's .npz, never a pickle."""

import io
from typing import Any

import numpy as np


def pack(**arrays: Any) -> bytes:
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))
