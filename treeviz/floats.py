"""Single-precision numbers as the decimals that were typed: 5.1, not 5.099999904632568."""

import math

import numpy as np

from treeviz.compiled import Array, Out, kernel

_POWERS_OF_TEN = np.array([float(10**power) for power in range(64)])


def as_typed(numbers: Array) -> Array:
    """Each float32 as the shortest decimal that rounds to it. Other numbers are left as they are."""
    if numbers.dtype != np.float32:
        return numbers
    typed = np.empty(numbers.shape)
    _shortest_decimals(np.ascontiguousarray(numbers).reshape(-1), _POWERS_OF_TEN, typed.reshape(-1))
    return typed


@kernel
def _shortest_decimals(numbers: Array, powers_of_ten: Array, typed: Out) -> None:
    """Printing and parsing would do the same, twenty times more slowly."""
    for place in range(len(numbers)):
        number = np.float64(numbers[place])
        typed[place] = number
        if number == 0 or not math.isfinite(number):
            continue
        magnitude = math.floor(math.log10(abs(number)))
        for digits in range(6, 10):  # six digits also spell every shorter decimal, and nine always suffice
            decimals = digits - 1 - magnitude
            scale = powers_of_ten[abs(decimals)]
            decimal = np.rint(number * scale) / scale if decimals > 0 else np.rint(number / scale) * scale
            if np.float32(decimal) == numbers[place]:
                typed[place] = decimal
                break
