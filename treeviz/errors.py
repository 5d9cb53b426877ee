"""What users are told when their input will not do. Each front end words the cures for itself."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Cure:
    """One thing that the user can do."""

    action: str
    """In lower case, with no full stop, such as "choose the column that holds the class"."""
    option: str = ""
    """The option that does it, by its name in Python, such as `target`. Empty if it is done outside treeviz."""
    switch: bool | None = None
    """For an option that is on or off, which it must be."""


Wording = Callable[[Cure], str | None]
"""A cure in a front end's own terms: with a flag, an argument or a control. None leaves it out."""


def plainly(cure: Cure) -> str:
    """For a download, which belongs to no front end."""
    return cure.action


def for_python(cure: Cure, function: str = "") -> str:
    """`function` is the one that takes the argument, if the user called another."""
    value = "" if cure.switch is None else cure.switch
    where = f" in {function}" if function else ""
    return f"{cure.action} ({cure.option}={value}{where})" if cure.option else cure.action


@dataclass(frozen=True, order=True)
class Message:
    """An error or a notice."""

    cause: str
    """Whole sentences of plain text."""
    cures: tuple[Cure, ...] = ()

    def worded(self, wording: Wording) -> str:
        cures = ", or ".join(filter(None, map(wording, self.cures)))
        return f"{self.cause} {cures[0].upper()}{cures[1:]}." if cures else self.cause


class TreevizError(ValueError):
    """Bad input: the one kind of error that users are meant to see."""

    def __init__(self, cause: str, *cures: Cure) -> None:
        super().__init__(cause, *cures)
        self.message = Message(cause, cures)

    def __str__(self) -> str:
        return self.message.worded(for_python)


@contextmanager
def offering(options: Collection[str]) -> Iterator[None]:
    """Drops from an error the cures that need any other option."""
    try:
        yield
    except TreevizError as error:
        cures = tuple(cure for cure in error.message.cures if not cure.option or cure.option in options)
        error.message = Message(error.message.cause, cures)
        raise
