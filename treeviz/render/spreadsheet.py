"""CSV in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import SimpleNamespace

import numpy as np

from treeviz import progress
from treeviz.analysis.predictions import rule_texts
from treeviz.data.dataset import Rows
from treeviz.data.files.table import Table, unique_names
from treeviz.learn.tree import Tree

CELLS_A_PIECE = 100_000
"""Predictions are written in pieces of about this many cells."""

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"\s*[+-][$€£¥]?([0-9]+([., '][0-9]+)*\.?|[.,][0-9]+)([eE][+-]?[0-9]+)? ?[%$€£¥]?\s*")


def inert(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell. Signed numbers need none."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _lines(rows: Iterable[Iterable[object]]) -> str:
    # Some Pythons quote a cell with a CR only if lines end in one. So write CRLF, then change each line's end to LF.
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append), lineterminator="\r\n").writerows(rows)
    return "".join([f"{line[:-2]}\n" for line in lines])


def records_csv(records: Sequence[Mapping[str, object]]) -> str:
    header: list[object] = list(records[0])
    rows = [list(record.values()) for record in records]
    return _lines(map(inert, row) for row in [header, *rows])


def predictions_csv(tree: Tree, table: Table, rows: Rows, with_rules: bool) -> Iterator[str]:
    """The table's rows as written, then each one's rule if wanted, and its prediction last. It comes in pieces."""
    ends = tree.route(rows)
    reached = np.unique(ends).tolist()
    added = {}
    share_of_rules = 0.5 if with_rules else 0
    if with_rules:
        with progress.span(0, share_of_rules):
            added["rule"] = {node: inert(rule) for node, rule in rule_texts(tree, reached).items()}
    added["prediction"] = {node: inert(tree.class_name(node)) for node in reached}
    yield _lines([map(inert, unique_names([*table.names, *added]))])
    batch = max(CELLS_A_PIECE // (len(table.names) + len(added)), 1)
    for start in range(0, len(rows), batch):
        progress.report(share_of_rules + (1 - share_of_rules) * start / len(rows))
        columns = [_inert_column(column.to_pylist()) for column in table.cells.slice(start, batch).columns]
        columns += [list(map(by_node.get, ends[start : start + batch].tolist())) for by_node in added.values()]
        yield _lines(zip(*columns, strict=True))


def _inert_column(cells: list[object]) -> list[object]:
    # Cells repeat, so each distinct one is checked once.
    changed = {cell: safe for cell in set(cells) if (safe := inert(cell)) is not cell}
    return [changed.get(cell, cell) for cell in cells] if changed else cells
