"""Between pyarrow and NumPy. pyarrow's own converters import pandas, which would double a small run's time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def to_numpy(array: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """The numbers or booleans of an array with no nulls."""
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array)


def single_bytes(cells: pa.ChunkedArray) -> NDArray[np.uint8] | None:
    """The cells' characters, if each is one byte long, as in a column of 0s and 1s."""
    parts = []
    for chunk in cells.chunks:
        if chunk.type != pa.string() or not len(chunk):
            return None
        _, offsets, characters = chunk.buffers()
        ends = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
        if ends[-1] - ends[0] != len(chunk) or np.any(ends[1:] == ends[:-1]):
            return None
        parts.append(np.frombuffer(characters, np.uint8, len(chunk), ends[0]))
    return np.concatenate(parts) if parts else None


def from_mask(mask: NDArray[np.bool_]) -> pa.Array:
    return pa.Array.from_buffers(pa.bool_(), len(mask), [None, pa.py_buffer(np.packbits(mask, bitorder="little"))])


def from_texts(texts: Iterable[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)
