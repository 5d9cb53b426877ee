"""The tree as a Python function with no dependencies."""

import inspect
from collections.abc import Iterator

from treeviz.data.columns.categories import digits_of
from treeviz.data.dataset import Attribute
from treeviz.export import cells, origin
from treeviz.learn.split import Condition, Operator
from treeviz.learn.tree import ROOT, Tree
from treeviz.settings import Settings

MOST_LEVELS = 40
"""Python allows only 100 levels of indentation, so a deeper subtree becomes a function of its own."""
_WRITTEN_AS_ELSE = Operator.ABOVE, Operator.DIFFERS

_DOCSTRING = '''"""A decision tree: {origin}

predict(row) takes a dict from column names to cells, and returns the class.
Give numbers as numbers or in Python's spelling, dates as dates or as 2024-05-31, and a missing cell as None.
"""
'''


def to_python(tree: Tree, settings: Settings) -> str:
    helpers = inspect.getsource(cells).partition("\n")[2]  # all but its docstring
    missing = tuple(map(cells.category, tree.schema.missing))
    helpers = helpers.replace('MISSING = ("?",)', f"MISSING = {missing!r}")
    parts = [_DOCSTRING.format(origin=origin(tree, settings)) + helpers.rstrip()]
    tops = [ROOT]
    for top in tops:  # the list grows as _body meets subtrees that are too deep
        name = "predict" if top == ROOT else f"_node_{top}"
        parts.append("\n".join([f"def {name}(row):", *_body(tree, top, 1, tops)]))
    return "\n\n\n".join(parts) + "\n"


def _body(tree: Tree, node: int, level: int, tops: list[int]) -> Iterator[str]:
    indent = "    " * level
    answer = f"return {tree.class_name(node)!r}"
    if not tree.is_fork[node]:
        yield indent + answer
        return
    if level > MOST_LEVELS:
        tops.append(node)
        yield f"{indent}return _node_{node}(row)"
        return

    attribute = tree.schema.attributes[tree.attribute(node)]
    yield f"{indent}value = {_reading(attribute)}"
    branches = [(tree.condition(child), child) for child in tree.children(node)]
    # None can be neither compared nor left to an `else`, so its branch comes first.
    branches.sort(key=lambda branch: branch[0].operator is not Operator.IS_MISSING)
    operators = {condition.operator for condition, _ in branches}
    if Operator.IS_MISSING not in operators and operators != {Operator.EQUALS}:
        yield f"{indent}if value is None:"
        yield f"{indent}    {answer}  # no branch for a missing cell"
    for condition, child in branches:
        # Every branch returns, so there is no need for elif, of which Python allows only so many.
        yield indent + ("else:" if condition.operator in _WRITTEN_AS_ELSE else f"if {_test(condition, attribute)}:")
        yield from _body(tree, child, level + 1, tops)
    if operators.isdisjoint(_WRITTEN_AS_ELSE):
        yield f"{indent}{answer}  # no branch for this value"


def _reading(attribute: Attribute) -> str:
    cell = f"cell_in(row, {attribute.name!r})"
    if attribute.kind == "numeric":
        return f"date({cell})" if attribute.is_date else f"number({cell})"
    if digits := digits_of(attribute.values):
        return f"digit({cell}, {digits})"
    return f"category({cell}, keeps_case=True)" if attribute.keeps_case else f"category({cell})"


def _test(condition: Condition, attribute: Attribute) -> str:
    if condition.operator is Operator.IS_MISSING:
        return "value is None"
    if attribute.is_date:
        return f"value[:{len(condition.value_text)}] <= {condition.value_text!r}"
    if condition.operator is Operator.AT_MOST:
        return f"value <= {condition.value!r}"
    return f"value == {cells.category(condition.value, attribute.keeps_case)!r}"
