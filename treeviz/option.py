"""What every front end needs to know to offer a setting."""

import numbers
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any


@dataclass(frozen=True)
class Option:
    """A choice among names, each with a label; a switch; or a number from `low` to `high`."""

    label: str
    help: str
    default: Any
    choices: Mapping[str, str] = field(default_factory=dict)
    low: float = 0
    high: float = 0
    stops: tuple[float, ...] = ()
    """The values that a slider offers, if not all of them."""
    is_whole: bool = True
    unset: str = "No limit"
    """What None means, if that is the default."""
    other_names: Mapping[str, str] = field(default_factory=dict)
    """What users may type for a choice, with that choice."""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def allows(self, value: Any) -> bool:
        if self.choices:
            return isinstance(value, str) and value in self.choices
        if value is None:
            return self.default is None
        if self.is_switch or isinstance(value, bool):
            return self.is_switch and type(value).__name__ == "bool"  # Python's or NumPy's
        kind: Any = numbers.Integral if self.is_whole else numbers.Real
        return isinstance(value, kind) and self.low <= value <= self.high

    def plain(self, value: Any) -> Any:
        """An allowed value as Python's own type, since one of NumPy's would not go into JSON."""
        if value is None or self.choices:
            return value
        return bool(value) if self.is_switch else self._number(value)

    def _number(self, value: Any) -> float:
        return int(value) if self.is_whole else float(value)

    def text(self, value: Any) -> str:
        """A value as it is typed, or stands in a link."""
        if self.is_switch:
            return "yes" if value else "no"
        return str(value).removesuffix(".0")

    def shown(self, value: Any) -> str:
        return self.unset if value is None else self.choices.get(value) or self.text(value)

    def read(self, text: str) -> Any:
        """The opposite of `text`. Raises ValueError unless the value is allowed."""
        value: Any = text
        if self.is_switch:
            value = bool(("no", "yes").index(text))
        elif not self.choices:
            value = self._number(text)
        if not self.allows(value):
            raise ValueError(text)
        return value

    def meant_by(self, value: Any) -> str | None:
        """The choice that a value which is not allowed was probably meant to be."""
        names = {**{name: name for name in self.choices}, **self.other_names}
        typed = re.sub(r"[\W_]+", "-", str(value)[:100].lower())
        begun = [name for name in names if len(typed) > 2 and name.startswith(typed)]
        likely = [typed] * (typed in names) + begun + get_close_matches(typed, names, 1, cutoff=0.7)
        return names[likely[0]] if likely else None

    @property
    def allowed(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        if self.is_switch:
            return "True or False"
        return f"a {'whole ' * self.is_whole}number from {self.low:,} to {self.high:,}"
