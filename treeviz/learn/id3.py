"""ID3 (Quinlan, 1986), as in Mitchell's table 3.1:

    ID3(rows):
      if no rows: leaf with the parent's majority
      if one class: leaf with that class
      if at a limit: leaf with the majority
      if no candidate: leaf with the majority
      test the candidate with the best score
      for each branch: ID3(its rows)

`id3` below is that, compiled. It is a loop, since a tree can be deeper than a stack. `gain.py` scores the candidates,
and `workspace.py` keeps the rows sorted.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from treeviz import progress
from treeviz.compiled import Array, helper, kernel
from treeviz.data.dataset import Rows, Schema
from treeviz.errors import Cure, TreevizError
from treeviz.learn.gain import NEVER, highest_score, score_gains, set_best_test
from treeviz.learn.histogram import count_children
from treeviz.learn.impurity import HEURISTICS
from treeviz.learn.one_hot import regroup_words
from treeviz.learn.split import Split
from treeviz.learn.storage import LEAF, MULTIWAY, NODE, NONE, ONE_VS_REST, branch_taken, copied
from treeviz.learn.tree import ROOT, Tree
from treeviz.learn.workspace import SORTING, Workspace, row_of, send_rows_down, workspace


@kernel
def id3(tree: Growing, work: Workspace, rules: Rules, codes: Array, numbers: Array) -> None:
    """Decide one node after another, depth first, until the tree is whole or it is time for a pause."""
    while tree.cursor[0]["status"] == GROWING:
        node = tree.cursor[0]["node"]
        rows = total(tree.counts[node])
        majority = most_common(tree.counts[node])

        if rows == 0:
            make_leaf(tree, node, parents_majority(tree, node))
        elif tree.counts[node, majority] == rows or is_at_limit(tree, node, rows, rules):
            make_leaf(tree, node, majority)
        elif choose_best_test(tree, node, rows, work, rules, codes, numbers):
            make_fork(tree, node, rows, majority, work, rules, codes, numbers)
        else:  # no candidate
            make_leaf(tree, node, majority)
        go_to_next_branch(tree, node, rows, rules)


# The steps of the loop.


@helper
def total(counts: Array) -> int:
    rows = 0
    for count in counts:
        rows += count
    return rows


@helper
def most_common(counts: Array) -> int:
    """The first of the classes with the most rows."""
    best = 0
    for label in range(1, len(counts)):
        if counts[label] > counts[best]:
            best = label
    return best


@helper
def parents_majority(tree: Growing, node: int) -> int:
    return tree.nodes[tree.nodes[node]["parent"]]["label"]


@helper
def is_at_limit(tree: Growing, node: int, rows: int, rules: Rules) -> bool:
    return tree.nodes[node]["depth"] >= rules.max_depth or rows < rules.min_rows


@helper
def choose_best_test(
    tree: Growing, node: int, rows: int, work: Workspace, rules: Rules, codes: Array, numbers: Array
) -> bool:
    """Give a node the test with the best score, or the one that a user chose. False if there is no candidate."""
    cursor, fork = tree.cursor[0], tree.nodes[node]
    score_gains(work, codes, numbers, tree.counts[node], cursor["start"], rows, fork["depth"])
    cursor["effort"] += rows * len(work.columns) + work.histograms[0].size
    attribute = highest_score(work.columns, rules.by_ratio, rules.ties_last)
    if attribute == NONE:
        return False
    set_best_test(fork, work.columns[attribute], attribute, numbers)
    for place in range(len(tree.chosen_nodes)):
        chosen = tree.chosen_tests[place]
        if tree.chosen_nodes[place] == node and divides(chosen, work, codes, numbers, cursor["start"], rows):
            copy_test(chosen, fork)
    return True


@helper
def divides(test: Any, work: Workspace, codes: Array, numbers: Array, start: int, rows: int) -> bool:
    """Whether every row has a branch, and not all have the same."""
    first = branch_taken(test, codes, numbers, row_of(work.order[-1, start]))
    differs = False
    for entry in work.order[-1, start : start + rows]:
        taken = branch_taken(test, codes, numbers, row_of(entry))
        if taken == NONE:
            return False
        differs |= taken != first
    return differs


@helper
def copy_test(test: Any, fork: Any) -> None:
    fork["attribute"], fork["slot"], fork["test"] = test["attribute"], test["slot"], test["test"]
    fork["pivot"], fork["branches"], fork["missing"] = test["pivot"], test["branches"], test["missing"]


@helper
def make_leaf(tree: Growing, node: int, label: int) -> None:
    tree.nodes[node]["label"] = label


@helper
def go_to_next_branch(tree: Growing, node: int, rows: int, rules: Rules) -> None:
    """Where the recursion would go: into a fork's first branch, or from a leaf to the nearest branch that is left."""
    cursor, nodes = tree.cursor[0], tree.nodes
    if nodes[node]["test"] != LEAF:
        cursor["node"] = nodes[node]["first_child"]
        if cursor["status"] == GROWING and cursor["effort"] >= rules.pause_after:
            cursor["status"] = PAUSED
        return
    cursor["start"] += rows
    while node != ROOT and is_last_child(nodes, node):
        node = nodes[node]["parent"]
    if node == ROOT:
        cursor["status"] = DONE
    cursor["node"] = node + 1


@helper
def is_last_child(nodes: Array, node: int) -> bool:
    parent = nodes[nodes[node]["parent"]]
    return node == parent["first_child"] + parent["branches"] - 1


@helper
def make_fork(
    tree: Growing, node: int, rows: int, label: int, work: Workspace, rules: Rules, codes: Array, numbers: Array
) -> None:
    """Give a node that has its test a child for each branch, with its rows."""
    cursor, fork = tree.cursor[0], tree.nodes[node]
    first = cursor["used"]
    end = first + fork["branches"]
    is_crawling = work.takes_largest and is_peeling(tree, node, rules)
    if is_crawling or is_too_deep(fork["depth"], rows, len(work.spare), rules):
        cursor["status"] = TOO_DEEP
        return
    if end > len(tree.nodes):
        cursor["status"] = TOO_LARGE
        return
    fork["label"] = label
    fork["first_child"] = first
    if fork["test"] == MULTIWAY:  # each branch holds one value, so the attribute is no candidate below
        work.columns[fork["attribute"]]["retired"] = fork["depth"]
    if len(work.one_hot):
        count_children(work, fork, tree.counts[node], tree.counts[first:end])
        regroup_words(work.one_hot, work.spare_words, fork, work.columns[fork["attribute"]], cursor["start"], rows)
    else:
        send_rows_down(work, fork, codes, numbers, tree.counts[first:end], cursor["start"], rows)
    for child in range(first, end):
        start_node(tree.nodes[child], node, fork["depth"] + 1)
    cursor["used"] = end


@helper
def start_node(node: Any, parent: int, depth: int) -> None:
    node["parent"] = parent
    node["depth"] = depth
    node["test"] = LEAF
    node["attribute"] = NONE
    node["pivot"] = node["first_child"] = node["slot"] = node["branches"] = node["missing"] = 0


@helper
def is_too_deep(depth: int, rows: int, all_rows: int, rules: Rules) -> bool:
    """Past the limit, or bound for it: on a long file, getting there a few rows at a time would take minutes."""
    has_crawled = depth >= CRAWL_LEVELS and all_rows - rows <= CRAWL_ROWS * depth
    would_pass_limit = rows > CRAWL_ROWS * rules.depth_limit and rules.max_depth == NEVER
    return depth == rules.depth_limit or (has_crawled and would_pass_limit)


@helper
def is_peeling(tree: Growing, node: int, rules: Rules) -> bool:
    """Misclassification can crawl from any node on. True if even twice its pace so far would pass the limit."""
    depth, above = tree.nodes[node]["depth"], node
    if depth == 0 or depth % CRAWL_LEVELS or rules.max_depth != NEVER:
        return False
    for _ in range(CRAWL_LEVELS):
        above = tree.nodes[above]["parent"]
    rows = total(tree.counts[node])
    pace = (total(tree.counts[above]) - rows) / CRAWL_LEVELS
    return rows > 2 * pace * (rules.depth_limit - depth)


# Running the loop from Python.

DEPTH_LIMIT = 5_000
NODE_LIMIT = 5_000_000
COUNT_LIMIT = 50_000_000
"""The most nodes × classes."""
CRAWL_LEVELS, CRAWL_ROWS = 100, 10
PAUSE_AFTER = 5_000_000
"""Cells for the kernel to read between reports of its progress: some hundredths of a second."""
BRANCHINGS = {"multiway": MULTIWAY, "one-vs-rest": ONE_VS_REST}

GROWING, PAUSED, DONE, TOO_DEEP, TOO_LARGE = range(5)
CURSOR = np.dtype(
    [
        ("status", "i8"),
        ("node", "i8"),  # the one to decide next
        ("start", "i8"),  # where its stretch of rows starts, which is also how many rows have reached leaves
        ("used", "i8"),  # how many nodes there are
        ("effort", "i8"),  # the cells read since the last pause
    ]
)


@dataclass(frozen=True)
class Growth:
    """The settings that shape the full tree."""

    heuristic: str
    branching: str
    ties: str
    max_depth: int | None
    min_rows: int
    balanced: bool = False


class Rules(NamedTuple):
    """`Growth` and the limits, in the kernel's terms."""

    by_ratio: bool
    ties_last: bool
    max_depth: int
    min_rows: int
    depth_limit: int
    pause_after: int


class Growing(NamedTuple):
    """A tree so far, with room for the rest."""

    nodes: Array
    counts: Array
    """Nodes × classes."""
    cursor: Array
    chosen_nodes: Array
    """Those whose test a user chose."""
    chosen_tests: Array


def grow(schema: Schema, rows: Rows, growth: Growth, choices: Mapping[int, Split] | None = None) -> Tree:
    """Grow the full tree. A node in `choices` takes that split, if it divides the node's rows."""
    return grow_in(workspace_for(schema, rows, growth, may_pack=not choices), schema, rows, growth, choices or {})


def workspace_for(schema: Schema, rows: Rows, growth: Growth, may_pack: bool = True) -> Workspace:
    return workspace(schema, rows, HEURISTICS[growth.heuristic].measure, BRANCHINGS[growth.branching], may_pack)


def grow_in(work: Workspace, schema: Schema, rows: Rows, growth: Growth, choices: Mapping[int, Split]) -> Tree:
    node_limit = min(NODE_LIMIT, COUNT_LIMIT // len(schema.classes))
    tree = _root_alone(schema, work.class_sizes, node_limit, choices)
    rules = Rules(
        by_ratio=HEURISTICS[growth.heuristic].ratio,
        ties_last=growth.ties == "last",
        max_depth=NEVER if growth.max_depth is None else int(growth.max_depth),
        min_rows=int(growth.min_rows),
        depth_limit=DEPTH_LIMIT,
        pause_after=PAUSE_AFTER,
    )
    cursor = tree.cursor[0]
    id3(tree, work, rules, rows.codes, rows.numbers)
    while cursor["status"] == PAUSED:
        progress.report(SORTING + (1 - SORTING) * int(cursor["start"]) / len(rows))
        cursor["status"], cursor["effort"] = GROWING, 0
        id3(tree, work, rules, rows.codes, rows.numbers)

    if cursor["status"] != DONE:
        too_deep = cursor["status"] == TOO_DEEP
        excess = f"be over {DEPTH_LIMIT:,} levels deep" if too_deep else f"have over {node_limit:,} nodes"
        cures = Cure("set a maximum depth", "max_depth"), Cure("raise the rows that a split needs", "min_rows")
        raise TreevizError(f"The tree would {excess}.", *cures)
    whole = Tree.whole(schema, copied(tree.nodes[: cursor["used"]]), tree.counts[: cursor["used"]].copy())
    return whole.balanced() if growth.balanced else whole


def _root_alone(schema: Schema, class_sizes: Array, node_limit: int, choices: Mapping[int, Split]) -> Growing:
    # Room for the largest possible tree costs little: pages that are never written are never mapped.
    most_branches = 1 + max([2, *(len(attribute.values) for attribute in schema.attributes)])
    room = min(node_limit, 1 + sum(class_sizes.tolist()) * most_branches)
    nodes = np.empty(room, NODE)
    start_node(nodes[ROOT], NONE, 0)
    counts = np.empty((room, len(schema.classes)), np.int32)
    counts[ROOT] = class_sizes
    cursor = np.array([(GROWING, ROOT, 0, 1, 0)], CURSOR)
    tests = np.array([split.record() for split in choices.values()], NODE)
    return Growing(nodes, counts, cursor, np.array(list(choices), np.int64), tests)
