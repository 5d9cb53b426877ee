"""Turn the lines below a submitted fork into the engine's record of a split, and match them to its branches."""

import math

from treeviz.analysis.homework.lines import Branch
from treeviz.data.dataset import Schema
from treeviz.learn import kernels
from treeviz.learn.assemble import new_fork
from treeviz.learn.compiled import Array


def fork_record(schema: Schema, lines: list[Branch], branching: str, missing: bool) -> Array:
    """The split that the first lines describe. With `missing`, it has that branch even if no line does."""
    attribute = lines[0].attribute
    column, own = schema.attributes[attribute], [line for line in lines if line.attribute == attribute]
    missing = missing or any(line.operator == "is missing" for line in own)
    known = [line for line in own if line.value is not None]
    pivot = next((line.value for line in own if line.value is not None), 0)
    if column.kind == "numeric":
        return new_fork(schema, attribute, kernels.THRESHOLD, pivot, 2, missing)
    # One `=` line beside a missing branch is all that one-vs-rest prints where the known values are alike.
    alone = branching == "one-vs-rest" and len(known) == 1
    if alone or any(line.operator == "!=" for line in known):
        return new_fork(schema, attribute, kernels.ONE_VS_REST, pivot, 2, missing)
    return new_fork(schema, attribute, kernels.MULTIWAY, 0, max(len(column.values), 1), missing)


def matched_lines(branch: Branch, fork: Array) -> tuple[list[Branch | None], list[Branch]]:
    """The line for each of a fork's branches, and the lines that fit none."""
    lines: list[Branch | None] = [None] * int(fork["branches"])
    strays = branch.below[:1] if branch.label is not None else []  # a leaf cannot have lines below it
    for line in branch.below:
        if line.attribute == fork["attribute"] and line.operator == "=" and line.value is None:
            continue  # a category that training lacks: no row can take its branch
        place = _place(line, fork)
        if place is not None and not lines[place]:
            lines[place] = line
        elif line not in strays[:1]:
            strays.append(line)
    return lines, strays


def _place(line: Branch, fork: Array) -> int | None:
    if line.attribute != fork["attribute"]:
        return None
    if line.operator == "is missing":
        return int(fork["branches"]) - 1
    if line.value is None:
        return None
    if fork["test"] == kernels.MULTIWAY:
        return int(line.value)
    # People pair `< t` with `> t`, and `<= t` with `>= t`, whose pivots are neighbouring floats.
    same_pivot = math.nextafter(line.value, fork["pivot"]) == fork["pivot"]
    return int(line.operator in ("!=", ">")) if same_pivot else None
