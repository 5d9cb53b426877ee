"""What every front end needs to know to offer a setting."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Option:
    """A choice among names, each with a label, or a whole number from `low` to `high`."""

    label: str
    help: str
    default: Any
    choices: Mapping[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 0
    stops: tuple[int, ...] = ()
    """The values that a slider offers, if not all of them."""

    def allows(self, value: object) -> bool:
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if value is None:
            return self.default is None
        if isinstance(value, bool) or not isinstance(value, numbers.Integral):
            return False
        return self.low <= int(value) <= self.high

    @property
    def allowed(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        return f"a whole number from {self.low} to {self.high:,}"
