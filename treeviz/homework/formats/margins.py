"""How deep a line is indented, by spaces, tabs, bars, dashes or the lines of a drawn tree."""

import re
from functools import lru_cache
from typing import NamedTuple

BARS = "|│"
# A dash or a star is part of the margin only where it cannot be part of a value, as it is in -1.
_MARGIN = re.compile(r"(?:[\s|│├└─•]|[+`\\]?-{2,}+(?!>)|\.{2,}+(?=.)|[-*](?=\s)|(?<=\|)[-_]++(?![>0-9.]))*+")


class Indented(NamedTuple):
    bars: int
    width: int
    body: str

    @property
    def is_barred(self) -> bool:
        """A table's row starts with a bar too, but it also ends with one."""
        return self.bars > 0 and self.body[-1:] not in BARS

    def is_deeper_than(self, other: "Indented") -> bool:
        return (self.bars, self.width) > (other.bars, other.width)


@lru_cache(4_096)  # each reader asks, and a class's trees share most of their lines
def divided(text: str) -> Indented:
    found = _MARGIN.match(text)
    assert found
    margin = found[0]
    return Indented(margin.count("|") + margin.count("│"), len(margin.expandtabs(4)), text[len(margin) :])
