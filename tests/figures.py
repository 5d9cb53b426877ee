"""The figures that each view must show, worked out through the Python API, with none of the dashboard's code."""

import warnings
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, product

import treeviz
from treeviz.lazy import cached_property
from treeviz.settings import OPTIONS, Settings

GREEDY = ["information-gain", "variance-impurity", "gain-ratio", "misclassification"]
COURSE_PAIRS = [(5, 3), (10, 5), (20, 5), (20, 10), (50, 10), (100, 10), (100, 20), (200, 15), (500, 20), (1000, 30)]


def offered_views(settings):
    return [view for view in FIGURES if settings.pruning == "random" or view[1] != "L × K"]


@dataclass(frozen=True)
class Experiment:
    files: tuple
    """The paths of the training, validation and test files."""
    settings: Settings
    columns: dict
    """Arguments for `treeviz.load`, such as the target."""

    def changed(self, **settings):
        return replace(self, settings=replace(self.settings, **settings))

    @cached_property
    def data(self):
        return treeviz.load(*self.files, hold_out=self.settings.hold_out, seed=self.settings.seed, **self.columns)

    @cached_property
    def full(self):
        return treeviz.grow(self.data, **vars(self.settings.growth))

    @cached_property
    def pruned(self):
        with warnings.catch_warnings(action="ignore"):  # of no validation rows
            return treeviz.prune(self.full, self.settings.pruning, **self.settings.of_method)

    @property
    def last_set(self):
        return list(self.full.accuracy)[-1]

    @property
    def is_validated(self):
        return "validation" in self.full.accuracy

    @property
    def prunes_at_random(self):
        return self.is_validated and self.settings.pruning == "random"

    @property
    def views(self):
        return offered_views(self.settings)

    @property
    def is_optimal(self):
        return self.settings.heuristic == "optimal"

    @property
    def greedy(self):
        """An optimal tree's depth is its own."""
        return self.changed(heuristic=GREEDY[0], max_depth=None) if self.is_optimal else self

    @property
    def rival(self):
        following = dict(pairwise(GREEDY[:3])).get(self.settings.heuristic, GREEDY[0])
        return self.changed(heuristic=following, max_depth=self.settings.growth.max_depth)

    def percent(self, name=None):
        return f"{self.pruned.accuracy[name or self.last_set]:.2%}"


def on_screen(schema, name):
    return f"{schema.target} = {name}" if all(map(str.isdecimal, schema.classes)) else name


def explore(it):
    accuracies = [f"{share:.2%}" for tree in (it.full, it.pruned) for share in tree.accuracy.values()]
    size = f"from {it.full.leaves:,} to {it.pruned.leaves:,} lea" if it.pruned.leaves < it.full.leaves else ""
    return [size or f" {it.full.leaves:,} lea", *accuracies]


def data(it):
    dataset = it.data.dataset
    rows, attributes = len(dataset.train), len(dataset.schema.attributes)
    return [f"{rows:,} training row", f"with {attributes:,} attribute", f"predict {dataset.schema.target},"]


def editing(it):
    return [
        f"From {len(it.data.dataset.train):,} training row",
        f"{it.pruned.leaves:,} leaves" * (it.pruned.leaves > 1),
    ]


def heuristics(it):
    return [it.percent(), *(it.greedy.changed(heuristic=name).percent() for name in GREEDY)]


def greed(it):
    stumps = [it.changed(heuristic=name, max_depth=1, balanced=False).full for name in (*GREEDY, "optimal")]
    return [str(each.accuracy["train"]) for each in stumps] if stumps[0].leaves > 1 else ["single leaf"]


def side_by_side(it):
    return [f"depth {each.pruned.depth:,}, {each.percent()} on" for each in (it, it.rival)]


def leaderboard(it):
    if not it.is_validated:
        return ["needs validation rows"]
    recipes = product(GREEDY, *(OPTIONS[name].choices for name in ("branching", "pruning")))
    trees = (it.greedy.changed(heuristic=name, branching=way, pruning=method) for name, way, method in recipes)
    return [f"{100 * max(each.pruned.accuracy['validation'] for each in trees)}"]  # a cell of its table


def noise(it):
    return [it.percent(), it.rival.percent()] if it.last_set == "test" else ["needs test rows"]


def errors(it):
    rows = it.data.dataset.sets[it.last_set]
    pairs = zip(rows.labels.tolist(), it.pruned.tree.predict(rows).tolist(), strict=True)
    mistakes = Counter((truth, guess) for truth, guess in pairs if truth not in (guess, -1))
    return [
        f"{max(mistakes.values()):,} of {rows.labelled:,} " if mistakes else f"no mistake on the {rows.labelled:,} "
    ]


def attributes(it):
    tree = it.pruned.tree
    tested = {tree.attribute_name(fork) for fork in tree.forks}
    return [f"tests {len(tested):,} of the {len(tree.schema.attributes):,} " if tested else "No fork"]


def if_there_are_forks(figures):
    return lambda it: figures(it) if it.full.leaves > 1 else ["single leaf"]


@if_there_are_forks
def replay(it):
    if it.settings.pruning == "none":
        return ["no decisions to replay"]
    if it.settings.needs_validation and not it.is_validated:
        return ["needs validation rows"]
    if it.settings.pruning != "random":
        name = "validation" if it.is_validated else "train"
        return [f"with {it.pruned.leaves:,} lea", f" and {it.percent(name)} {name}"]
    if it.settings.L == 0:
        return ["no trials"]
    ceiling = it.changed(pruning="reduced-error").percent("validation")
    return [it.percent("validation"), f" on validation. No L and K can pass {ceiling}"]


@if_there_are_forks
def l_by_k(it):
    if not it.prunes_at_random:
        return ["andom pruning"]
    seeds = [it.changed(seed=seed) for seed in range(30)]
    if all(each.pruned.leaves == each.full.leaves for each in seeds):
        return ["none of seeds 0 to 29", *table(it)]
    accuracies = [each.pruned.accuracy[it.last_set] for each in seeds]
    return [f"{min(accuracies):.2%}", f"{max(accuracies):.2%}", *table(it)]


def table(it):
    rows = [it.changed(pruning="random", heuristic=name, L=L, K=K) for name in GREEDY[:2] for L, K in COURSE_PAIRS]
    if all(each.pruned.leaves == each.full.leaves for each in rows):
        return ["none of these pairs"]
    return [f"seed {it.settings.seed},", f"best: {max(each.pruned.accuracy['validation'] for each in rows):.2%}"]


@if_there_are_forks
def overfitting(it):
    return [f"Unpruned: {it.full.accuracy[it.last_set]:.2%}", f": {it.percent()}"]


@if_there_are_forks
def by_hand(it):
    return [f"{share:.2%}" for share in it.full.accuracy.values()]


def step_by_step(it):
    return ["greedy growth" if it.is_optimal else f" of {it.full.tree.size:,}:"]


def one_row(it):
    tree, rows = it.pruned.tree, [rows for rows in it.data.dataset.sets.values() if len(rows)][-1]
    return [f"is predicted as {on_screen(tree.schema, tree.schema.classes[tree.predict(rows)[0]])}"]


def playground(it):
    attributes = len(it.data.dataset.schema.attributes)
    if attributes < 2:
        return ["needs two attributes"]
    if attributes == 2:
        return [f"has {it.pruned.leaves:,} lea", f"{it.percent('train')} on training", f"{it.percent()} on "]
    return ["% on training"]  # tests/ui/test_playground.py has the figures of a tree on two of them


def file_of_rows(it):
    if it.files[2] is None:
        return ["Upload rows"]
    schema = it.pruned.tree.schema
    return [
        f"{on_screen(schema, name)} for {count:,}"
        for name, count in Counter(it.pruned.predict(it.files[2])).most_common(5)
    ]


def check_homework(it):
    rows = len(it.changed(hold_out=0).data.dataset.train)
    return ["greedy growth" if it.is_optimal else f"judged on {rows:,} training rows"]


FIGURES = {
    ("explore", ""): explore,
    ("data", "What was read"): data,
    ("data", "Edit the table"): editing,
    ("compare", "Heuristics"): heuristics,
    ("compare", "How much does greed cost?"): greed,
    ("compare", "Side by side"): side_by_side,
    ("compare", "Leaderboard"): leaderboard,
    ("compare", "Is it noise?"): noise,
    ("compare", "Errors"): errors,
    ("compare", "Attributes"): attributes,
    ("pruning", "Replay"): replay,
    ("pruning", "L × K"): l_by_k,
    ("pruning", "Overfitting"): overfitting,
    ("pruning", "By hand"): by_hand,
    ("step_by_step", ""): step_by_step,
    ("playground", ""): playground,
    ("predict", "One row"): one_row,
    ("predict", "A file of rows"): file_of_rows,
    ("check_homework", ""): check_homework,
}
