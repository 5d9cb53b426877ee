"""The tree as a Python function with no dependencies."""

import inspect
from collections.abc import Iterator

from treeviz.data.dataset import Attribute
from treeviz.experiment import Result
from treeviz.learn.conditions import Condition
from treeviz.learn.tree import ROOT, Tree
from treeviz.render.exports import cells

MOST_LEVELS = 40
"""Python allows only 100 levels of indentation, so a deeper subtree becomes a function of its own."""

_DOCSTRING = '''"""A decision tree, exported by treeviz.

predict(row) takes a dict from column names to cells, and returns the class.
Give numbers as numbers or in Python's spelling, and a missing cell as None.
"""
'''


def export(result: Result, tree: Tree) -> str:
    parts = [_DOCSTRING + inspect.getsource(cells).partition("\n")[2].rstrip()]
    tops = [ROOT]
    for top in tops:
        name = "predict" if top == ROOT else f"_node_{top}"
        parts.append("\n".join([f"def {name}(row):", *_body(tree, top, 1, tops)]))
    return "\n\n\n".join(parts) + "\n"


def _body(tree: Tree, node: int, level: int, tops: list[int]) -> Iterator[str]:
    indent = "    " * level
    if tree.is_fork[node] and level > MOST_LEVELS:
        tops.append(node)
        yield f"{indent}return _node_{node}(row)"
        return
    if tree.is_fork[node]:
        attribute = tree.schema.attributes[tree.attribute(node)]
        reader = "number" if attribute.kind == "numeric" else "category"
        yield f"{indent}value = {reader}(row[{attribute.name!r}]{', keeps_case=True' if attribute.keeps_case else ''})"
        for child in tree.children(node):
            yield f"{indent}if {_test(tree.condition(child), attribute)}:"
            yield from _body(tree, child, level + 1, tops)
    yield f"{indent}return {tree.class_name(node)!r}{'  # no branch for this value' if tree.is_fork[node] else ''}"


def _test(condition: Condition, attribute: Attribute) -> str:
    if condition.operator == "is missing":
        return "value is None"
    value = condition.value if attribute.kind == "numeric" else cells.category(condition.value, attribute.keeps_case)
    return (
        f"value == {value!r}"
        if condition.operator == "="
        else f"value is not None and value {condition.operator} {value!r}"
    )
