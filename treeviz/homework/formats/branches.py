"""A branch a line, indented by depth, as the course, Weka and scikit-learn's `export_text` print a tree:

    Outlook = Rain :                |--- petal <= 2.45
    | Wind = Weak : Yes (3.0)       |   |--- class: setosa

Nothing marks where such a tree starts and ends, so most of the work is telling its lines from the text around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from treeviz.data.dataset import Schema
from treeviz.homework.formats.margins import Indented, divided
from treeviz.homework.formats.misprints import is_misprint, may_be_branch, problem_with, unread_trees
from treeviz.homework.printed import Branch, Line, Printed, Test, Unreadable, lines_between
from treeviz.homework.vocabulary import JOINS_TESTS, LEADS_TO, SIGN, Outcome, Vocabulary
from treeviz.learn.split import Operator


@dataclass(eq=False, slots=True)
class _Entry:
    """A line that is a branch."""

    place: Indented
    test: Test
    branch: Branch
    last: int
    """The number of its last line, since its class may be on the next."""

    @property
    def opens(self) -> bool:
        """Whether it names no class, and so promises lines below it."""
        return self.branch.label is None

    @property
    def dangles(self) -> bool:
        """Whether it would be no leaf either, if nothing came below it."""
        return self.opens and not (self.branch.counts and self.branch.counts.by_class)


def _lost_indentation(upper: _Entry, lower: _Entry) -> bool:
    return upper.dangles and upper.place.width == lower.place.width and upper.test.attribute != lower.test.attribute


class _Fork:
    """The tests of one fork so far."""

    def __init__(self, place: Indented, test: Test) -> None:
        self.place, self.attribute = place, test.attribute
        self.size = 0
        self._values: dict[Operator, set[float | None]] = {}
        self.add(test)

    def add(self, test: Test) -> None:
        self.size += 1
        self._values.setdefault(test.operator, set()).add(test.value)

    @property
    def is_multiway(self) -> bool:
        return self._values.keys() <= {Operator.EQUALS, Operator.IS_MISSING}

    def has_room_for(self, test: Test) -> bool:
        if test.attribute != self.attribute:
            return False
        equals = self._values.get(Operator.EQUALS, ())
        if test.operator is Operator.EQUALS and self.is_multiway:
            return test.is_unseen or test.value not in equals
        return test.operator not in self._values and (test.operator is not Operator.DIFFERS or len(equals) < 2)

    def is_whole(self, schema: Schema) -> bool:
        values = len(schema.attributes[self.attribute].values)
        return self.size >= (max(values, 2) if self.is_multiway else 2)


@dataclass
class _Run:
    """Branches with no other text between them but what is `inside`."""

    above: list[Line]
    """The text since the run before."""
    entries: list[_Entry] = field(default_factory=list)
    inside: list[Line] = field(default_factory=list)
    _is_flattened: bool = False
    _open: list[_Fork] = field(default_factory=list)
    _followed: int = 0

    def is_continued_by(self, entries: list[_Entry]) -> bool:
        """Whether they start with a further branch of a fork that is still open, or are more of a flattened tree."""
        self._catch_up()
        first = entries[0]
        if self._is_flattened and all(entry.place.width == first.place.width for entry in entries):
            return True
        fork = next((fork for fork in reversed(self._open) if not fork.place.is_deeper_than(first.place)), None)
        return fork is not None and not first.place.is_deeper_than(fork.place) and fork.has_room_for(first.test)

    def _catch_up(self) -> None:
        """Follow the forks through the entries that are new. Most runs are never asked, so it waits till now."""
        new = self.entries[self._followed :]
        self._is_flattened |= any(_lost_indentation(*pair) for pair in pairwise(new))
        for earlier in new:
            while self._open and self._open[-1].place.is_deeper_than(earlier.place):
                self._open.pop()
            if self._open and not earlier.place.is_deeper_than(self._open[-1].place):
                if self._open[-1].has_room_for(earlier.test):
                    self._open[-1].add(earlier.test)
                    continue
                self._open.pop()
            self._open.append(_Fork(earlier.place, earlier.test))
        self._followed = len(self.entries)


@dataclass
class _Piece:
    """One of the trees in a run."""

    root: Branch
    fork: _Fork
    entries: list[_Entry] = field(default_factory=list)

    @property
    def first(self) -> int:
        return self.entries[0].branch.line.number

    @property
    def last(self) -> int:
        return self.entries[-1].last


def trees(lines: list[Line], words: Vocabulary) -> Iterator[Printed]:
    runs = _joined(_runs(lines, words), words)
    for run, following in pairwise(runs):
        yield from unread_trees(run.above[:-1], words)
        yield from _trees_of(run, following.above[:1], words)
    yield from unread_trees(runs[-1].above, words, is_all=len(runs) == 1)


# Which lines belong together.


def _runs(lines: list[Line], words: Vocabulary) -> list[_Run]:
    """The last has no branches, only the text at the end."""
    runs = [_Run([])]
    for line, following in pairwise([*lines, Line(0, "")]):
        run, place = runs[-1], divided(line.text)
        last = run.entries[-1] if run.entries else None
        if entry := _entry(line, place, words):
            run.entries.append(entry)
        elif last and (outcome := _class_below(last, place, words)):
            last.branch.label, last.last = outcome.label, line.number
            last.branch.counts = outcome.counts or last.branch.counts
        elif _announces_fork(place.body, following, words):
            continue
        elif place.body and last:
            runs.append(_Run([line]))
        elif place.body:
            run.above.append(line)
    return [*runs, _Run([])] if runs[-1].entries else runs


def _entry(line: Line, place: Indented, words: Vocabulary) -> _Entry | None:
    reading = words.branch(place.body)
    if not isinstance(reading, tuple) and line.text.endswith(f"|{place.body}"):  # the bar may be a name's, as in |x|
        place = Indented(place.bars - 1, place.width - 1, f"|{place.body}")
        reading = words.branch(place.body)
    elif reading is None and place.body.startswith(("-", ".")):  # one alone is no margin before a value, as in -1
        place = Indented(place.bars, place.width + 1, place.body[1:].lstrip())
        reading = words.branch(place.body)
    if not isinstance(reading, tuple):
        return None
    test, outcome = reading
    if test.is_unseen and outcome.label is None and _is_prose(place, test):
        return None
    return _Entry(place, test, Branch(line, test, *outcome), line.number)


def _class_below(last: _Entry, place: Indented, words: Vocabulary) -> Outcome | None:
    """A branch's class may be on the next line, if that is indented or follows a colon."""
    is_expected = last.opens and (place.is_deeper_than(last.place) or last.place.body.endswith((":", ">")))
    outcome = words.outcome(place.body) if is_expected else None
    return outcome if outcome and outcome.label is not None else None


def _announces_fork(text: str, following: Line, words: Vocabulary) -> bool:
    """Whether a line only names the attribute that the next one tests."""
    attribute = words.attribute(text)
    reading = None if attribute is None else words.branch(divided(following.text).body)
    return isinstance(reading, tuple) and reading[0].attribute == attribute


def _is_prose(place: Indented, test: Test) -> bool:
    """Such as `Wind = 0.048` in a list of gains, `Wind = the weakest of all`, or a table's row."""
    is_plain = test.spelling.replace("-", "").replace("_", "").isalnum()
    return not (place.is_barred or place.body.endswith(":") or is_plain)


def _joined(runs: list[_Run], words: Vocabulary) -> list[_Run]:
    """A tree may be interrupted, as by a page's header or a misprinted branch."""
    joined = runs[:1]
    for run in runs[1:]:
        earlier = joined[-1]
        if run.entries and _carries_on(earlier, run, words):
            earlier.inside += run.above
            earlier.entries += run.entries
        else:
            joined.append(run)
    return joined


def _carries_on(earlier: _Run, run: _Run, words: Vocabulary) -> bool:
    first, last = run.entries[0], earlier.entries[-1]
    if last.dangles and first.place.is_deeper_than(last.place):
        return True
    if _leads_into(run.above[-1], first.place, words):
        return True
    return earlier.is_continued_by(run.entries)


# From a run to its trees.


def _trees_of(run: _Run, below: list[Line], words: Vocabulary) -> Iterator[Printed]:
    entries, above = run.entries, run.above[-1:]
    top = entries[0].place
    misprints = [
        *(line for line in above if _leads_into(line, top, words)),
        *(line for line in run.inside if may_be_branch(line, words)),
        *(line for line in below if _trails(line, entries) and is_misprint(line, words)),
    ]
    problem = problem_with(misprints[0], words) if misprints else None
    try:
        pieces = [] if problem else _without_rows(_nested(entries), words.schema)
        _check_joints(pieces, words.schema)
    except Unreadable as error:
        problem = error.message
    if problem:
        numbers = [entries[0].branch.line.number, entries[-1].last, *(line.number for line in misprints)]
        is_evident = len(entries) + len(misprints) > 1 and _has_class(entries, misprints)
        are_rules = not any(each.opens for each in entries) and any(JOINS_TESTS.search(each.text) for each in misprints)
        yield Printed(min(numbers), max(numbers), problem=problem, is_evident=is_evident, is_fragment=are_rules)
        return

    doubts = [*run.inside, *(line for line in above + below if may_be_branch(line, words))]
    doubt = problem_with(doubts[0], words) if doubts else None
    for piece in pieces:
        root, own = piece.root, piece.entries
        tree = Printed(piece.first, piece.last, root, doubt=doubt, is_evident=len(own) > 1 and _has_class(own, []))
        tree.skipped = lines_between(run.inside, piece.first, piece.last)
        is_plain = piece.fork.is_whole(words.schema) and not all(entry.opens for entry in own)
        tree.is_fragment = tree.is_path or (tree.is_one_level and not is_plain)
        tree.hides_missing = root.line.text.lstrip().startswith("|-")
        # The counts of all the rows may stand above the first branch.
        if own[0] is entries[0] and above and (totals := words.outcome(above[0].text.strip())) and totals.label is None:
            root.line, root.counts, tree.first = above[0], totals.counts, above[0].number
        yield tree


def _leads_into(line: Line, top: Indented, words: Vocabulary) -> bool:
    """Whether the line above a run is a misprinted branch of it. One bar before mere words is a banner's."""
    place = divided(line.text)
    has_parts = SIGN.search(place.body) or words.mentions_value(place.body) or LEADS_TO.search(place.body[:-1])
    is_banner = place.bars == 1 and not top.bars and not has_parts
    return (place.is_barred or top.is_deeper_than(place)) and not is_banner and is_misprint(line, words)


def _trails(line: Line, entries: list[_Entry]) -> bool:
    place = divided(line.text)
    return place.is_barred or place.is_deeper_than(entries[0].place)


def _has_class(entries: list[_Entry], misprints: list[Line]) -> bool:
    if any(not entry.dangles or entry.branch.counts for entry in entries):
        return True
    return any(divided(line.text).is_barred for line in misprints)


def _nested(entries: list[_Entry]) -> list[_Piece]:
    """One tree may follow another with nothing between them."""
    pieces: list[_Piece] = []
    spine: list[tuple[int, Branch]] = []
    for depth, entry in zip(_depths(entries), entries, strict=True):
        closed = depth
        while spine and spine[-1][0] >= depth:
            closed = spine.pop()[0]
        if closed != depth:
            raise Unreadable.at(entry.branch.line, "it is indented unlike any branch above it.")
        if not spine and pieces and pieces[-1].fork.has_room_for(entry.test):
            pieces[-1].fork.add(entry.test)
        elif not spine:
            pieces.append(_Piece(Branch(entry.branch.line), _Fork(entry.place, entry.test)))
        (spine[-1][1] if spine else pieces[-1].root).below.append(entry.branch)
        pieces[-1].entries.append(entry)
        spine.append((depth, entry.branch))
    return pieces


def _without_rows(pieces: list[_Piece], schema: Schema) -> list[_Piece]:
    """A row to classify may follow a whole tree. A line written like the tree's own is a repeated branch instead."""

    def form(entry: _Entry) -> tuple[bool, list[str]]:
        return entry.dangles, LEADS_TO.findall(entry.place.body)

    whole = [each for each in pieces if each.fork.is_whole(schema) and not each.entries[-1].dangles]
    if not whole or whole[-1] is pieces[-1]:
        return pieces
    tree, end = whole[-1], pieces.index(whole[-1]) + 1
    forms = [form(entry) for entry in tree.entries if form(entry) != (True, [])]
    is_apart = pieces[end].first > tree.last + 1
    are_cells = all(
        form(entry) not in forms and not entry.branch.below for row in pieces[end:] for entry in row.entries
    )
    is_one_path = is_apart and len(pieces) == end + 1 and pieces[end].root.is_path
    return pieces[:end] if are_cells or is_one_path else pieces


def _check_joints(pieces: list[_Piece], schema: Schema) -> None:
    """Trees that touch must be whole. Otherwise they are the fragments of one, whose indentation is damaged."""
    for upper, lower in pairwise(pieces):
        line = lower.root.line
        is_apart = lower.first > upper.last + 1
        is_remark = [is_apart and len(piece.entries) == 1 for piece in (upper, lower)]
        if upper.entries[-1].dangles and not (is_remark[0] and upper is not pieces[0]):
            cause = f"it should be indented below line {upper.last}, which has no class. Was the indentation lost?"
            raise Unreadable.at(line, cause)
        if not all(
            piece.fork.is_whole(schema) or alone for piece, alone in zip((upper, lower), is_remark, strict=True)
        ):
            raise Unreadable.at(line, "it is not a branch of the root above it, and it starts no whole tree.")


def _depths(entries: list[_Entry]) -> list[int]:
    """By the bars or by the margin's width: whichever more often puts a fork's branches, and only those, below it."""
    opening = [entry.opens for entry in entries]

    def misfits(depths: list[int]) -> int:
        return sum(opens != (below > depth) for opens, depth, below in zip(opening, depths, depths[1:], strict=False))

    by_bars, by_width = [entry.place.bars for entry in entries], [entry.place.width for entry in entries]
    return min(by_bars, by_width, key=misfits)
