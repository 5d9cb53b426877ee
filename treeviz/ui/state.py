"""One user's state. All that is on screen is a function of it, and it is a function of the URL and the locker.

The URL holds every choice, and names the files by their fingerprints. The locker holds the files, and the work on
trees and files other than those on screen. Nothing that matters lives in a widget or a session, which can vanish.
"""

import hashlib
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from treeviz.data.dataset import SETS
from treeviz.data.patterns import PATTERNS, Scatter, Stroke
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.settings import OPTIONS, Settings, spelling
from treeviz.ui.lockers import Address, Files, Lockers
from treeviz.ui.samples import course_folder, offered
from treeviz.ui.shares import Snapshot

T = TypeVar("T")
Link = dict[str, list[str]]

DEFAULT_SAMPLE = next(iter(SAMPLES))
DEFAULT_PATTERN = next(iter(PATTERNS))
POINTS = (20, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000, 100_000)
NOISES = (0, 2, 5, 10, 15, 20, 25, 30, 40, 50)
MOST_PAINTED = 3_000
LONGEST_VALUE = 6_000
"""Web servers refuse a very long URL, so a longer value stays in the locker."""
NO_FILE = "none"
"""In the URL, a training file that was removed. Were it left out, the browser's last one would take its place."""
FILES = (*SETS, "tree", "rows", "pasted", "submissions")
"""The parameters that name files."""
NOT_SHARED = ("present", "undo", "cleared")
"""The owner's projector and history."""
_TAGGED = re.compile(r"(.*)~([0-9a-f]{6})([0-9a-f]{6})?", re.DOTALL)


@dataclass(frozen=True)
class Field(Generic[T]):
    """One part of the state, which a widget can show and change."""

    name: str
    get: Callable[[], T]
    set: Callable[[T], None]

    @property
    def value(self) -> T:
        return self.get()


@dataclass(frozen=True)
class About:
    """What a value applies to, such as one tree. In the URL its tag follows the value: `cuts=3.17~5f2a9c`."""

    subject: object
    is_work: bool = False
    """Whether the value comes back when its subject does."""
    is_private: bool = False
    """Whether it may hold a user's cells, and so must stay out of the URL."""

    @property
    def tag(self) -> str:
        return hashlib.sha256(ascii(self.subject).encode()).hexdigest()[:6]


class State:
    def __init__(self, link: Mapping[str, Sequence[str]], lockers: Lockers, key: str) -> None:
        """Whatever makes no sense in the link counts as its default."""
        self._lockers, self.key = lockers, key
        self._values: Link = {name: list(values) for name, values in link.items() if values}
        self._tags: dict[str, str] = {}
        self._receipts: dict[str, str] = {}
        """For each value that is only in the locker, what the URL has in its place, after the tag."""
        self.lost: set[str] = set()
        """Those of them that the locker lacked."""
        self.is_opening = True
        """A link opens the same screen for everyone, so during its first run no earlier work is brought back."""
        self.in_playground = False
        """The default sample has no numbers to plot, so until a sample is chosen that page has a pattern."""
        self.passing: dict[str, Any] = {}
        """What may end with the session, such as a timer or a graph's size in pixels."""
        self.once: set[str] = set()
        """What the user has asked for once, such as a download. It lapses when a run comes to its end."""
        self.on_screen: set[str] = set()
        """The parameters whose files or work this run has read."""

        self.settings = self._take_settings()
        for name in list(self._values):
            self._take_tag(name)
        if self.uses_uploads:
            self.show_uploads()

    def _take_settings(self) -> Settings:
        given = {}
        for name, option in OPTIONS.items():
            with suppress(ValueError):
                given[name] = option.read(self._values.pop(spelling(name), [""])[-1])
        return Settings(**given)

    def _take_tag(self, name: str) -> None:
        if tagged := _TAGGED.fullmatch(self._values[name][-1]):
            self._values[name][-1], self._tags[name], receipt = tagged.groups()
            if receipt:
                self._values[name] = self._lockers.work(self._address(name, self._tags[name] + receipt))
                self._receipts[name] = receipt
                if not self._values[name]:
                    self.lost.add(name)

    def _address(self, name: str, fingerprint: str) -> Address:
        return Address(self.key, name, fingerprint)

    @property
    def link(self) -> Link:
        """All that differs from the defaults."""
        link = {spelling(name): [OPTIONS[name].text(value)] for name, value in self.settings.changed.items()}
        unused = ("sample",) if self.uses_uploads else SETS
        for name, values in (dict.fromkeys(("sample", "data", *SETS)) | self._values).items():  # the data comes first
            if not values or name in unused:
                continue
            if name in self._receipts:
                link[name] = [f"~{self._tags[name]}{self._receipts[name]}"]
            elif name in self._tags:
                link[name] = [*values[:-1], f"{values[-1]}~{self._tags[name]}"]
            else:
                link[name] = list(values)
        return link

    def snapshot(self, page: str) -> Snapshot:
        """Files and work that only other pages show, such as a class's homework, are not in it."""
        unseen = {*FILES, *self._receipts} - self.on_screen
        link = {name: values for name, values in self.link.items() if name not in unseen and name not in NOT_SHARED}
        files = (self._address(name, self._fingerprint(name)) for name in FILES if name in link and self.files(name))
        receipts = {name: self._tags[name] + receipt for name, receipt in self._receipts.items() if name in link}
        work = {self._address(name, receipt): self._values[name] for name, receipt in receipts.items()}
        link |= {self.is_visitor.name: ["yes"]} if "train" in link and self.files("train") else {}
        return Snapshot(page, link, tuple(files), work)

    # Settings.

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def setting(self, name: str) -> Field[Any]:
        def store(value: object) -> None:
            if OPTIONS[name].allows(value):  # an emptied field is not a value
                self.change(**{name: value})

        return Field(name, lambda: getattr(self.settings, name), store)

    # The choices of the pages.

    def field(
        self,
        name: str,
        default: T,
        read: Callable[[list[str]], T],
        write: Callable[[T], list[str]],
        about: About | None = None,
    ) -> Field[T]:
        """A parameter of the URL. `read` raises ValueError for what makes no sense."""

        def get() -> T:
            if about:
                self._turn_to(name, about)
            with suppress(ValueError):
                if values := self._values.get(name):
                    return read(values)
            return default

        def store(value: T) -> None:
            values = [] if value == default else write(value)
            if about:
                self._turn_to(name, about)
                self._keep(name, values, about)
            else:
                self._values[name] = values
            self.lost.discard(name)

        return Field(name, get, store)

    def _turn_to(self, name: str, about: About) -> None:
        """Make the value the one for this subject."""
        tag = about.tag
        self.on_screen.add(name)
        values = self._values.get(name, [])
        held = self._tags.get(name, tag if values or self.is_opening else None)
        if held != tag:
            if held and values and about.is_work:
                self._lockers.put_work(self._address(name, held), values)
            values = self._lockers.work(self._address(name, tag))
            self.lost.discard(name)
        self._hold(name, values, about)

    def _keep(self, name: str, values: list[str], about: About) -> None:
        self._hold(name, values, about)
        if about.is_work:
            self._lockers.put_work(self._address(name, about.tag), values)

    def _hold(self, name: str, values: list[str], about: About) -> None:
        self._values[name], self._tags[name] = values, about.tag
        if about.is_private or sum(map(len, values)) > LONGEST_VALUE:
            # Two tabs may hold different values. The key keeps a reader of the URL from guessing one.
            receipt = self._receipts[name] = About((self.key, values)).tag
            self._lockers.put_work(self._address(name, about.tag + receipt), values)
        else:
            self._receipts.pop(name, None)

    def note(self, name: str) -> Field[list[str]]:
        """Something of the browser's that no link has."""
        address = self._address(name, "")
        return Field(name, partial(self._lockers.work, address), partial(self._lockers.put_work, address))

    def is_linked(self, name: str) -> bool:
        return name not in self._receipts

    def text(self, name: str, default: str) -> Field[str]:
        return self.field(name, default, lambda values: values[-1], lambda text: [text])

    def flag(self, name: str, default: bool = False, about: About | None = None) -> Field[bool]:
        def read(values: list[str]) -> bool:
            return bool(("no", "yes").index(values[-1]))

        return self.field(name, default, read, lambda on: ["yes" if on else "no"], about)

    def choice(self, name: str, options: Collection[T], default: T, about: About | None = None) -> Field[T]:
        def read(values: list[str]) -> T:
            return next((option for option in options if str(option) == values[-1]), default)

        return self.field(name, default, read, lambda option: [str(option)], about)

    def number(self, name: str, allowed: range, default: T, about: About | None = None) -> Field[int | T]:
        def read(values: list[str]) -> int | T:
            number = whole_number(values[-1])
            return number if number in allowed else default

        return self.field(name, default, read, lambda number: [str(number)], about)

    def nodes(self, name: str, count: int, about: About) -> Field[frozenset[int]]:
        def read(values: list[str]) -> frozenset[int]:
            return frozenset(node for node in whole_numbers(values[-1]) if node < count)

        return self.field(name, frozenset(), read, lambda nodes: [dotted(sorted(nodes))], about)

    def view(self, names: Sequence[str]) -> Field[str]:
        """Which of a page's views is open. No two pages have a view of one name, so they share one parameter."""

        def get() -> str:
            return next((name for name in self._values.get("view", []) if name in names), names[0])

        def store(view: str) -> None:
            of_other_pages = [name for name in self._values.get("view", []) if name not in names]
            self._values["view"] = of_other_pages if view == names[0] else [*of_other_pages, view]

        return Field("view", get, store)

    # The data.

    @property
    def uses_uploads(self) -> bool:
        return self._values.get("data") == ["uploads"]

    @property
    def sample(self) -> str:
        usual = DEFAULT_PATTERN if self.in_playground else DEFAULT_SAMPLE
        return self.chosen_sample or next(iter(course_folder().samples), usual)

    @property
    def chosen_sample(self) -> str | None:
        return self.choice("sample", offered(), None).value

    def show_sample(self, sample: str) -> None:
        goes_without_saying = sample == DEFAULT_SAMPLE and not (self.in_playground or course_folder().samples)
        self._values["sample"] = [] if goes_without_saying else [sample]
        self._values["data"] = []

    @property
    def exercise(self) -> Field[int]:
        return self.number("exercise", range(int(OPTIONS["seed"].high) + 1), 0)

    @property
    def data_in_use(self) -> Link:
        """The part of the link that names the sample or the files."""
        names = ("data", *SETS) if self.uses_uploads else ("data", "sample")
        return {name: list(self._values.get(name, [])) for name in names}

    def training_file(self, data: Link) -> Source | None:
        """Of some earlier data, if it is still here."""
        return self._lockers.peek(self._address("train", "".join(data["train"])))

    def return_to(self, data: Link) -> None:
        for name in SETS:
            self.set_files(name, ())
        self._values |= data
        for name in SETS:
            self.files(name)  # so that they are no longer put aside

    @property
    def is_visitor(self) -> Field[bool]:
        """Whether the training file came by a shared link. That is still known once the link has ended."""
        return self.flag("visitor")

    @property
    def unknown_sample(self) -> str | None:
        """One that the link names and this server lacks."""
        return None if self.uses_uploads or self.chosen_sample else next(iter(self._values.get("sample", [])), None)

    @property
    def scatter(self) -> Scatter | None:
        """The generated sample, if that is the data."""
        if self.uses_uploads or self.sample not in PATTERNS:
            return None
        return Scatter(self.sample, self.points.value, self.noise.value, self.strokes.value)

    @property
    def points(self) -> Field[int]:
        return self._of_pattern(self.choice("points", POINTS, Scatter.rows))

    @property
    def noise(self) -> Field[int]:
        return self._of_pattern(self.choice("noise", NOISES, Scatter.noise))

    @property
    def strokes(self) -> Field[tuple[Stroke, ...]]:
        """What was painted on this pattern."""

        def read(values: list[str]) -> tuple[Stroke, ...]:
            strokes = tuple(map(Stroke.read, values[-1].split("-")))
            if Scatter(self.sample, strokes=strokes).painted > MOST_PAINTED:
                raise ValueError(values)
            return strokes

        def write(strokes: tuple[Stroke, ...]) -> list[str]:
            return ["-".join(map(str, strokes))]

        return self._of_pattern(self.field("paint", (), read, write, About(self.sample, is_work=True)))

    def _of_pattern(self, field: Field[T]) -> Field[T]:
        """To change a pattern is to choose it, for every page."""

        def store(value: T) -> None:
            self.show_sample(self.sample)
            field.set(value)

        return replace(field, set=store)

    def show_uploads(self) -> None:
        """Unless the link names its own files, these are the last ones that the browser used."""
        self._values["data"] = ["uploads"]
        if not any(map(self._values.get, SETS)):
            self.is_opening = False  # their column choices come back with them
            self._values |= {name: [latest] for name in SETS if (latest := self._lockers.latest(self.key, name))}

    def files(self, name: str) -> Files | None:
        """The files given for a purpose. None if the link names some that the locker lacks."""
        named = self._fingerprint(name)
        self.on_screen.add(name)
        return () if named == NO_FILE else self._lockers.files(self._address(name, named))

    def set_files(self, name: str, files: Sequence[Source]) -> None:
        self._lockers.put_aside(self._address(name, self._fingerprint(name)))
        if name == "train":
            self.is_visitor.set(False)
        if files:
            self._values[name] = [self._lockers.put_files(self.key, name, files)]
        else:
            self._values[name] = [NO_FILE] if name == "train" else []

    def _fingerprint(self, name: str) -> str:
        return (self._values.get(name) or [NO_FILE])[-1]

    @property
    def gone(self) -> list[str]:
        """The sets whose files the link names, and the locker lacks."""
        return [name for name in SETS if self.uses_uploads and self.files(name) is None]


def whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,11}", text):
        raise ValueError(text)
    return int(text)


def whole_numbers(text: str) -> list[int]:
    return [whole_number(part) for part in text.split(".")]


def dotted(numbers: Iterable[int]) -> str:
    """A list that a URL need not escape."""
    return ".".join(map(str, numbers))
