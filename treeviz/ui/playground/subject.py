"""Which tree the Playground shows: on which two attributes, whether it knows the others, and on which rows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from treeviz.analysis.regions import most_used, plane_attributes, resampled, with_only
from treeviz.data.dataset import Rows
from treeviz.errors import TreevizError
from treeviz.learn.tree import Tree
from treeviz.ui.cache import SHARED
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field, State

MOST_RESAMPLES = 1_000


@dataclass(frozen=True)
class Axes:
    """The two attributes on show. Choosing one for both swaps them."""

    offered: list[int]
    across: Field[int]
    up: Field[int]

    @classmethod
    def of(cls, state: State, tree: Tree, rows: Rows, about: About) -> "Axes | None":
        """Until one is chosen, they are the two that the tree uses most, numeric ones first."""
        offered = plane_attributes(tree.schema, rows)
        if len(offered) < 2:
            return None
        usual = offered
        if len(offered) > 2:
            usual = sorted(most_used(tree, offered), key=lambda index: tree.schema.attributes[index].kind != "numeric")
        across, up = (state.choice(name, offered, None, about) for name in ("across", "up"))
        x, y, *_ = dict.fromkeys(each for each in (across.value, up.value, *usual) if each is not None)

        def field(axis: Field[int | None], other: Field[int | None], ours: int, theirs: int) -> Field[int]:
            def choose(attribute: int) -> None:
                axis.set(attribute)
                other.set(ours if attribute == theirs else theirs)

            return Field(axis.name, lambda: ours, choose)

        return cls(offered, field(across, up, x, y), field(up, across, y, x))

    @property
    def pair(self) -> list[int]:
        return [self.across.value, self.up.value]


@dataclass(frozen=True)
class Subject:
    screen: Screen
    """With the sidebar's data, or with only the two attributes of it."""
    axes: Axes
    pair: list[int]
    """The axes' places among the attributes of `screen`."""
    has_others: bool
    """Whether the sidebar's data has more than two attributes."""
    is_slice: bool
    resample: Field[int]
    """The number of the bootstrap sample, or 0 for the training rows themselves."""

    @classmethod
    def of(cls, screen: Screen) -> "Subject | None":
        """None if the data has no two attributes to show."""
        state, dataset = screen.state, screen.dataset
        axes = Axes.of(state, screen.grown().tree, dataset.train, About((screen.table, dataset.schema.slots)))
        if axes is None:
            return None
        has_others = len(dataset.schema.attributes) > 2
        resample = state.number("resample", range(MOST_RESAMPLES), 0, About(screen.whole.key))
        subject = cls(screen, axes, axes.pair, has_others, has_others and state.flag("slice").value, resample)
        if subject.is_slice or not has_others:
            return subject
        kept = sorted(axes.pair)
        narrow = SHARED.get(("only", dataset.key, *kept), partial(with_only, dataset, kept))
        return replace(subject, screen=screen.with_dataset(narrow), pair=[*map(kept.index, axes.pair)])

    def on_sample(self, number: int) -> Screen:
        dataset = self.screen.dataset
        if number:
            dataset = SHARED.get(("bootstrap", dataset.key, number), partial(resampled, dataset, number))
        return self.screen.with_dataset(dataset)

    @property
    def current(self) -> Screen:
        return self.on_sample(self.resample.value)


def screen_for_sliders(screen: Screen) -> Screen:
    """A slider says how many leaves validation chose, which must be of the tree on show."""
    with suppress(TreevizError, MemoryError):
        if screen.state.in_playground and (subject := Subject.of(screen)):
            return subject.current
    return screen
