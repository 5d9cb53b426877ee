"""A tree as versioned JSON: plain data, checked on opening. docs/exports.md describes the format."""

import json
import math
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar, get_args

import numpy as np

from treeviz.data.dataset import Attribute, Kind, Schema, Unit
from treeviz.data.options import DATE_ORDERS
from treeviz.data.problems import MAX_CATEGORIES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError
from treeviz.learn.id3 import DEPTH_LIMIT
from treeviz.learn.split import MultiwaySplit, OneVsRestSplit, Split, ThresholdSplit
from treeviz.learn.tree import ROOT, Tree, TreeBuilder
from treeviz.settings import OPTIONS, Settings

FORMAT = "treeviz-tree"
VERSION = 2
_FIRST_SETTINGS = {"heuristic", "pruning", "L", "K", "seed", "branching", "ties", "max_depth", "min_rows", "hold_out"}
"""Every file has these. One that was saved before another setting was added takes that one's default."""
_MOST_SECONDS = 1e12
"""Well past the year 9999."""
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Saved:
    tree: Tree
    settings: Settings


def to_json(tree: Tree, settings: Settings) -> str:
    """The full tree with its cuts marked, one node a line, in printed order."""
    # A later setting is left out while it is at its default, so that a treeviz without it can open the tree.
    needed = _FIRST_SETTINGS | settings.changed.keys()
    saved_settings = {name: value for name, value in asdict(settings).items() if name in needed}
    head = {"format": FORMAT, "version": VERSION, "settings": saved_settings, "schema": asdict(tree.schema)}
    if tree.skips_thresholds:
        head["skips_thresholds"] = True
    fields = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n " for key, value in head.items())
    nodes = ",\n  ".join(json.dumps(_node(tree, node)) for node in tree.full.order.tolist())
    return f'{{{fields}"nodes": [\n  {nodes}]}}\n'


def _node(tree: Tree, node: int) -> dict[str, Any]:
    saved: dict[str, Any] = {"counts": tree.counts[node].tolist(), "class": tree.label(node)}
    if tree.full.is_fork[node]:
        split = tree.split(node)
        saved |= {"attribute": split.attribute, "branches": split.branch_count, "missing": split.has_missing_branch}
        if isinstance(split, ThresholdSplit):
            saved["threshold"] = split.threshold
        if isinstance(split, OneVsRestSplit):
            saved["value"] = split.code
    if tree.cut[node]:
        saved["cut"] = True
    return saved


def from_json(source: Source) -> Saved:
    try:
        saved = json.loads(source.content)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        cause = f"{source.name} is not a whole tree saved by treeviz."
        raise TreevizError(cause, Cure("export the tree as .json again"))
    if type(saved.get("version")) is int and saved["version"] > VERSION:
        cause = f"{source.name} was saved by a newer treeviz (format {saved['version']})."
        raise TreevizError(cause, Cure("upgrade to open it"))
    try:
        return _checked(saved)
    except TreevizError as error:
        damage = error.message.cause.rstrip(".")
    except (KeyError, TypeError, OverflowError):
        damage = "a field is absent or of the wrong type"
    raise TreevizError(f"{source.name} is damaged: {damage}.", Cure("export the tree again"))


def _checked(saved: dict[str, Any]) -> Saved:
    _require(_typed(saved["version"], int) in (1, VERSION), "its version is unknown")
    schema = _from_version_1(saved["schema"]) if saved["version"] == 1 else saved["schema"]
    given = _typed(saved["settings"], dict)
    _require(_FIRST_SETTINGS <= given.keys() <= OPTIONS.keys(), "a setting is absent or unknown")
    settings = Settings(**given)
    about = {"is_balanced": settings.balanced, "skips_thresholds": _typed(saved.get("skips_thresholds", False), bool)}
    return Saved(_tree(_schema(schema), _typed(saved["nodes"], list), about), settings)


def _from_version_1(schema: Any) -> dict[str, Any]:
    """A schema by which rows are read as they were when the tree was grown."""
    return _typed(schema, dict) | {
        "attributes": [_typed(each, dict) | {"unit": ""} for each in _typed(schema["attributes"], list)],
        "separator": ";" if schema["decimal"] == "," else ",",
        "dates": None,
        "missing": ["?", "NA", "N/A", "NaN", "null"],
        "percents_are_fractions": True,
    }


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise TreevizError(otherwise)


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError
    return value


def _number(value: Any) -> float:
    """JSON tools may write 207.0 as 207."""
    return float(value) if type(value) is int else _typed(value, float)


def _below(value: Any, limit: int) -> int:
    _require(0 <= _typed(value, int) < limit, "a number is out of range")
    return value


def _names(values: Any, most: int) -> tuple[str, ...]:
    names = tuple(_typed(name, str) for name in _typed(values, list))
    _require(len(set(names)) == len(names) <= most, "a list of names has repeats or is too long")
    _require(all(name == name.encode(errors="replace").decode() for name in names), "a name is not valid text")
    return names


def _schema(saved: Any) -> Schema:
    attributes = tuple(map(_attribute, _typed(saved["attributes"], list)))
    used = _names([*(attribute.name for attribute in attributes), saved["target"]], MAX_COLUMNS + 1)
    columns = _names(saved["columns"], MAX_COLUMNS + 1)
    _require(attributes and set(used) <= set(columns or used), "its attributes do not match its columns")
    _require(saved["decimal"] in (None, ".", ","), "its decimal mark is unknown")
    _require(saved["dates"] in (None, *DATE_ORDERS), "its order of dates is unknown")
    return Schema(
        attributes,
        saved["target"],
        _names(saved["classes"], MAX_CLASSES),
        columns,
        _typed(saved["has_header"], bool),
        saved["decimal"],
        _typed(saved["target_keeps_case"], bool),
        None if saved["separator"] is None else _typed(saved["separator"], str),
        saved["dates"],
        _names(saved["missing"], MAX_CATEGORIES),
        _typed(saved["percents_are_fractions"], bool),
    )


def _attribute(saved: Any) -> Attribute:
    _require(saved["kind"] in get_args(Kind) and saved["unit"] in get_args(Unit), "a kind is unknown")
    _require(saved["kind"] == "numeric" or not saved["unit"], "a category has a unit")
    values = _names(saved["values"], MAX_CATEGORIES)
    return Attribute(saved["name"], saved["kind"], values, _typed(saved["keeps_case"], bool), saved["unit"])


def _tree(schema: Schema, nodes: list[Any], about: dict[str, Any]) -> Tree:
    branches = sum(_below(saved["branches"], MAX_CATEGORIES + 2) for saved in nodes if "attribute" in saved)
    _require(branches == len(nodes) - 1, "its nodes do not match its branches")
    builder = TreeBuilder(schema)
    cuts = []
    for saved in nodes:
        _require(not builder.complete, "its nodes are out of order")
        counts = [_below(count, MAX_ROWS + 1) for count in _typed(saved["counts"], list)]
        _require(len(counts) == len(schema.classes), "a node's counts do not match the classes")
        label = _below(saved["class"], len(counts))
        split = _split(schema, saved) if "attribute" in saved else None
        node = builder.add(counts, label, split)
        if _typed(saved.get("cut", False), bool):
            cuts.append(node)
    tree = replace(builder.tree(), **about)
    _require(tree.depth <= DEPTH_LIMIT, "it is too deep")
    _check_counts(tree)
    return tree.with_cuts(cuts)


def _check_counts(tree: Tree) -> None:
    leaf_counts = tree.counts * ~tree.is_fork[:, None]
    _require(np.array_equal(tree.subtree_sums(leaf_counts), tree.counts), "its counts do not add up")
    _require(tree.sizes[[ROOT, *tree.forks]].all(), "its counts do not add up")
    reached = np.flatnonzero(tree.sizes)
    counts = tree.weighed_counts(reached)
    of_own_class = counts[np.arange(len(reached)), tree.labels[reached]]
    _require((of_own_class == counts.max(axis=1)).all(), "a class is not its node's majority")


def _split(schema: Schema, saved: Any) -> Split:
    index = _below(saved["attribute"], len(schema.attributes))
    attribute = schema.attributes[index]
    missing = _typed(saved["missing"], bool)
    branches = saved["branches"]
    has_both_sides = branches - missing == 2
    split: Split
    if attribute.kind == "numeric":
        threshold = _number(saved["threshold"])
        limit = _MOST_SECONDS if attribute.is_date else math.inf
        _require(abs(threshold) < limit, "a fork's branches do not fit its test")
        split = ThresholdSplit(schema, index, threshold, has_both_sides, has_missing_branch=missing)
    elif "value" in saved:
        code = _below(saved["value"], len(attribute.values))
        split = OneVsRestSplit(schema, index, code, has_both_sides, has_missing_branch=missing)
    else:
        split = MultiwaySplit(schema, index, has_missing_branch=missing)
    _require(split.branch_count == branches > 1, "a fork's branches do not fit its test")
    return split
