"""What `plane.js` needs to put any node's region into words, such as `2 < x ≤ 5 and y > 4`."""

from collections.abc import Collection
from typing import Any

import numpy as np

from treeviz.analysis.regions import Axis, Plane
from treeviz.compiled import Array
from treeviz.data.dataset import Attribute, Schema
from treeviz.learn.split import ANSWERS
from treeviz.words import shortened


def category_names(attribute: Attribute, yes_or_no: Collection[str]) -> tuple[str, ...]:
    """As the tree's branches have them."""
    answers = ANSWERS if attribute.name in yes_or_no else {}
    return tuple(answers.get(value, value) for value in attribute.values)


def bounds(schema: Schema, plane: Plane, yes_or_no: Collection[str]) -> dict[str, Any]:
    """Each box is its node and then its four edges, as places among the words of their axis."""
    across, x = _side(schema, plane.across, plane.edges[:, :2], yes_or_no)
    up, y = _side(schema, plane.up, plane.edges[:, 2:], yes_or_no)
    return {"axes": [across, up], "boxes": np.column_stack([plane.nodes, x, y]).tolist()}


def _side(schema: Schema, axis: Axis, edges: Array, yes_or_no: Collection[str]) -> tuple[dict[str, Any], Array]:
    attribute = schema.attributes[axis.attribute]
    name = shortened(attribute.name, 20, schema.names)
    if attribute.kind == "categorical":
        names = category_names(attribute, yes_or_no)
        categories = [shortened(each, 16, names) for each in names]
        return {"name": name, "categories": categories}, np.ceil(edges).astype(int)
    numbers = np.unique(edges)
    # The plane's own edges bound nothing.
    thresholds = ["", *map(attribute.text, numbers[1:-1].tolist()), ""]
    return {"name": name, "thresholds": thresholds}, np.searchsorted(numbers, edges)
