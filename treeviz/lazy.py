"""`cached_property` without the lock that Python 3.11 shares between all of a class's instances.

With it, one user's large table would hold up every other user, and columns could not be read side by side.
"""

# ruff: noqa: TID251

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    def cached_property(function):
        lazy = functools.cached_property(function)
        lazy.lock = nullcontext()
        return lazy
