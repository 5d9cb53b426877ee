"""A node's histogram: its rows of each class that have each value of each categorical attribute."""

from typing import Any

from treeviz.compiled import Array, at, helper
from treeviz.learn.one_hot import count_words
from treeviz.learn.storage import THRESHOLD, branch_of_code
from treeviz.learn.workspace import Workspace, class_of, row_of


@helper
def level_of(work: Workspace, depth: int) -> int:
    return min(depth, len(work.histograms) - 1)


@helper
def fill_histogram(
    work: Workspace, codes: Array, counts: Array, start: int, size: int, depth: int, classes: int
) -> None:
    """Each child takes its counts out of its parent's, so the last one finds its own left over, and counts nothing."""
    level = level_of(work, depth)
    own, parents = work.histograms[level], work.histograms[level - 1]
    has_parents = 0 < depth == level  # deeper down, the parent's has been written over
    is_last = has_parents and work.untaken[level - 1] == size
    for label in work.present[:classes]:
        for place in range(own.shape[1]):
            own[at(label), place] = parents[at(label), place] if is_last else 0
    if not is_last and len(work.one_hot):
        count_words(work.one_hot, own, counts, start)
    elif not is_last:
        count_rows(work, own, codes, start, size, depth)
    if has_parents and not is_last:
        work.untaken[level - 1] -= size
        for label in work.present[:classes]:
            for place in range(own.shape[1]):
                parents[at(label), place] -= own[at(label), place]
    work.untaken[level] = size


@helper
def count_rows(work: Workspace, histogram: Array, codes: Array, start: int, size: int, depth: int) -> None:
    """Count class × value for every categorical attribute still in play, in one pass over the rows."""
    live = 0
    for column in work.columns:
        if column["test"] != THRESHOLD and column["retired"] >= depth:
            work.slots[live] = column["slot"]
            work.offsets[live] = column["offset"]
            live += 1
    if live == 0:
        return
    for entry in work.order[-1, start : start + size]:
        cells = codes[row_of(entry)]
        bins = histogram[class_of(entry)]
        for index in range(live):
            bins[at(work.offsets[index] + cells[at(work.slots[index])])] += 1


@helper
def count_children(work: Workspace, fork: Any, parents: Array, counts: Array) -> None:
    """Each branch's classes, for a test of categories at the node last scored."""
    column, histogram = work.columns[fork["attribute"]], work.histograms[level_of(work, fork["depth"])]
    counts[:] = 0
    for code in range(-column["has_gaps"], column["values"]):
        branch = branch_of_code(fork, code)
        for label in range(counts.shape[1]):
            if branch >= 0 and parents[label]:
                counts[branch, label] += histogram[label, column["offset"] + code]
