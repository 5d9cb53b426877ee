"""Why a row gets its class."""

from dataclasses import dataclass

import numpy as np

from treeviz.data.dataset import MISSING, Rows
from treeviz.experiment import Result
from treeviz.learn.compiled import Array
from treeviz.learn.conditions import merged, number_text
from treeviz.learn.tree import Tree
from treeviz.words import shortened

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
            return (
                ""
                if tree.sizes[node]
                else "No training row came this way, so the leaf takes its parent's majority class."
            )
        value, name = self.row.value(tree.schema, 0, tree.attribute(node)), shortened(tree.attribute_name(node))
        cell = "missing" if value is None else shortened(value if isinstance(value, str) else number_text(value))
        return (
            f"The row stops at the test of {name}: its {name} is {cell}, and no training row there was like that. "
            "It takes that node's majority class."
        )


def rule_text(tree: Tree, node: int) -> str:
    """The conditions that the rows ending at a node meet."""
    rule = " AND ".join(map(str, merged(tree.conditions(node)))) or "every row"
    return f"{rule} (stopped: no branch for its {tree.attribute_name(node)})" if tree.is_fork[node] else rule


def filtered_rows(result: Result, name: str, wanted: str) -> Array:
    """The indices of a set's rows that pass one of the FILTERS."""
    tally = result.grown.tallies[name]
    labels = tally.rows.labels
    before, after = (tally.predictions(tree) == labels for tree in (result.full, result.pruned))
    masks = np.ones(len(labels), bool), ~after & (labels != MISSING), after & ~before, before & ~after
    return np.flatnonzero(masks[FILTERS.index(wanted)])
