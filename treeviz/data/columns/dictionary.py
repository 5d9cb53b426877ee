"""A column's different cells, and each row's place among them.

pyarrow's `dictionary_encode` takes longer than parsing the file. So in a long column of short cells, each is taken
as two 64-bit numbers, which a kernel looks up in a hash table.
"""

import numpy as np
import pyarrow as pa

from treeviz.compiled import Array, Out, helper, kernel

_FEWEST_ROWS = 100_000
_BITS = 16
_LOW_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)


def dictionary_of(cells: pa.ChunkedArray) -> tuple[pa.Array, Array]:
    if len(cells) >= _FEWEST_ROWS and cells.type == pa.string() and (found := _of_short_cells(cells)):
        return found
    encoded = (cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()).dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def _of_short_cells(cells: pa.ChunkedArray) -> tuple[pa.Array, Array] | None:
    table, keys = np.full(2**_BITS, -1, np.int16), np.empty((2**_BITS // 4, 2), np.uint64)
    index = np.empty(len(cells), np.int16)
    count = done = 0
    for chunk in filter(len, cells.chunks):
        _, offsets, characters = chunk.buffers()
        words = np.frombuffer(bytes(characters).ljust(len(characters) // 8 * 8 + 24, b"\0"), np.uint64)
        ends = np.frombuffer(offsets, np.uint32, len(chunk) + 1, 4 * chunk.offset)
        count = _look_up(words, ends, table, keys, count, index[done : done + len(chunk)])
        done += len(chunk)
        if count < 0:
            return None
    return pa.array(keys[:count].view("S16").ravel().tolist(), pa.string()), index


@kernel
def _look_up(words: Array, ends: Array, table: Out, keys: Out, count: int, index: Out) -> int:
    """Returns the new count of keys, or -1 if a cell is too long or there are too many."""
    for row in range(len(index)):
        start = np.uint64(ends[row])
        length = np.uint64(ends[row + 1]) - start
        if length > 16 or count == len(keys):
            return -1
        in_first = min(length, np.uint64(8))
        first = _eight_bytes(words, start) & _LOW_BYTES[in_first]
        second = _eight_bytes(words, start + np.uint64(8)) & _LOW_BYTES[length - in_first]
        hashed = (first + second * np.uint64(0xD1B54A32D192ED03)) * np.uint64(0x9E3779B97F4A7C15)
        slot = np.int64(hashed >> np.uint64(64 - _BITS))
        while table[slot] >= 0 and (keys[table[slot], 0] != first or keys[table[slot], 1] != second):
            slot = (slot + 1) % 2**_BITS
        if table[slot] < 0:
            table[slot] = count
            keys[count, 0], keys[count, 1] = first, second
            count += 1
        index[row] = table[slot]
    return count


@helper
def _eight_bytes(words: Array, start: np.uint64) -> np.uint64:
    place, shift = start >> np.uint64(3), np.uint64(8) * (start & np.uint64(7))
    return (words[place] >> shift) | (words[place + np.uint64(1)] << np.uint64(1) << (np.uint64(63) - shift))
