"""Why a row gets its class."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treeviz import progress
from treeviz.compiled import Array
from treeviz.data.dataset import MISSING, Rows
from treeviz.experiment import Result
from treeviz.learn.split import Condition, merged
from treeviz.learn.tree import ROOT, Tree
from treeviz.words import number_text, shortened

FILTERS = ("All rows", "Misclassified", "Fixed by pruning", "Broken by pruning")


@dataclass(frozen=True, eq=False)
class Explanation:
    """One row's way down a tree. It comes from the engine's own routing, so it cannot disagree with it."""

    tree: Tree
    row: Rows
    node: int

    @classmethod
    def of(cls, tree: Tree, row: Rows) -> "Explanation":
        return cls(tree, row, int(tree.route(row)[0]))

    @property
    def prediction(self) -> str:
        return self.tree.class_name(self.node)

    @property
    def shares(self) -> Array:
        return self.tree.shares(np.array([self.node]))[0]

    @property
    def remark(self) -> str:
        """Why the row stopped early, or why its leaf has no rows of its own."""
        tree, node = self.tree, self.node
        if not tree.is_fork[node]:
            empty = f"No training row came this way, so the leaf takes its parent's {tree.majority} class."
            return "" if tree.sizes[node] else empty
        attribute = tree.schema.attributes[tree.attribute(node)]
        name = shortened(attribute.name, among=tree.schema.names)
        value = self.row.value(tree.schema, 0, tree.attribute(node))
        cell = as_cell(value) or "missing"
        cell = shortened(cell, among=(*attribute.values, cell))
        return (
            f"The row stops at the test of {name}: its {name} is {cell}, and no training row there was like that. "
            f"It takes that node's {tree.majority} class."
        )


def merged_paths(tree: Tree, nodes: Iterable[int] | None = None) -> dict[int, list[Condition]]:
    """The merged conditions of some nodes and their ancestors, or of all nodes in printed order.

    Each node's are made from its parent's, so that a deep tree costs no more than a wide one.
    """
    paths: dict[int, list[Condition]] = {ROOT: []}
    for wanted in tree.order.tolist() if nodes is None else nodes:
        lacking = [wanted]
        while lacking[-1] not in paths:
            lacking.append(tree.parent(lacking[-1]))
        for parent, node in pairwise(reversed(lacking)):
            paths[node] = merged([*paths[parent], tree.condition(node)])
    return paths


def rule_texts(tree: Tree, nodes: Sequence[int]) -> dict[int, str]:
    """For each node, the conditions that the rows ending there meet."""
    paths = merged_paths(tree, _reported(nodes, 0))
    texts = {}
    for node in _reported(nodes, 1):
        rule = " AND ".join(map(str, paths[node])) or "every row"
        texts[node] = f"{rule} (stopped: no branch for its {tree.attribute_name(node)})" if tree.is_fork[node] else rule
    return texts


def _reported(nodes: Sequence[int], half: int) -> Iterator[int]:
    """The nodes in turn, as the first or second half of the work."""
    for done, node in enumerate(nodes):
        if done % 500 == 0:
            progress.report((half + done / len(nodes)) / 2)
        yield node


def filtered_rows(result: Result, name: str, wanted: str) -> Array:
    """The indices of a set's rows that pass one of the FILTERS."""
    tally = result.grown.tallies[name]
    labels = tally.rows.labels
    before, after = (tally.predictions(tree) == labels for tree in (result.full, result.pruned))
    masks = np.ones(len(labels), bool), ~after & (labels != MISSING), after & ~before, before & ~after
    return np.flatnonzero(masks[FILTERS.index(wanted)])


def as_cell(value: str | float | None) -> str:
    """A row's value as a file would hold it."""
    if value is None:
        return ""
    return value if isinstance(value, str) else number_text(value)
