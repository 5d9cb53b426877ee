"""The layout and the shapes of the graph."""

from itertools import groupby, pairwise

import numpy as np
import pandas as pd
import pytest

import treeviz
from treeviz.learn.split import Notation
from treeviz.render.colours import class_colour
from treeviz.render.graph.arrange import READABLE_SCALE, View, arrange, bounds
from treeviz.render.graph.labels import branch_text
from treeviz.render.graph.network import MOST_BLOCKS, Overview, scene, surroundings
from treeviz.render.graph.shapes import Marks, Text, drawn_nodes

ROOM = (1044, 430)


def grown(columns):
    return treeviz.grow(treeviz.load(pd.DataFrame(columns), hold_out=0)).tree


def noisy(rows, seed=0):
    random = np.random.default_rng(seed)
    columns = {f"colour {n}": random.choice(["red", "a long name", "x", "?"][: n + 2], rows) for n in range(3)}
    return grown(columns | {"size": random.normal(size=rows), "class": random.choice(["a", "b", "c"], rows)})


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("room", [None, ROOM, (340, 380)])
def test_nodes_never_overlap_and_parents_sit_between_their_children(seed, room):
    tree = noisy(300, seed)
    places = arrange(tree, View(room))
    for _, level in groupby(sorted(places, key=lambda place: place.y), lambda place: place.y):
        assert all(left.x + left.half_width < right.x - right.half_width for left, right in pairwise(level))
    xs = {place.node: place.x for place in places}
    for node, x in xs.items():
        if below := [xs[child] for child in tree.children(node) if child in xs]:
            assert x == pytest.approx((min(below) + max(below)) / 2, abs=0.2)


def test_a_huge_tree_opens_readable_and_sends_only_what_is_visible():
    tree = noisy(20_000)
    places = arrange(tree, View(ROOM))
    left, top, right, bottom = bounds(places)
    assert tree.size > 20_000
    assert min(ROOM[0] / (right - left), ROOM[1] / (bottom - top)) >= READABLE_SCALE - 1e-3
    assert 10 < len(scene(places, tree, tree, Marks())["nodes"]) < 80
    assert len(surroundings(Overview.of(tree), tree, Marks())["blocks"]) == MOST_BLOCKS
    assert sum(tree.subtree_nodes[place.node] if place.folded else len(place.nodes) for place in places) == tree.size


def test_a_deep_target_is_shown_with_a_way_back_up():
    tree = grown({"x": np.arange(400) + 0.5, "class": np.arange(400) % 2})
    deepest = int(tree.depths.argmax())
    places = arrange(tree, View(ROOM, target=deepest))
    assert deepest in [place.node for place in places]
    assert scene(places, tree, tree, Marks())["crumbs"][0] == [0, "Root …"]


def test_a_view_can_unfold_the_way_to_any_node():
    tree = noisy(300)
    deepest = int(np.argmax(tree.depths * (tree.sizes > 0)))
    view = View(ROOM, folded=frozenset([0]))
    assert deepest not in [place.node for place in arrange(tree, View(ROOM))]
    assert deepest in [place.node for place in arrange(tree, view.showing(tree, deepest))]


def words_on(drawn):
    return [shape.text for shape in drawn.shapes if isinstance(shape, Text)]


def test_a_folded_node_counts_what_pruning_left_and_its_tooltip_the_rest():
    tree = noisy(300)
    places = arrange(tree, View(ROOM, folded=frozenset([0])))
    pruned = tree.with_cuts([next(child for child in tree.children(0) if tree.is_fork[child])])
    left, cut = len(list(pruned.lines())), tree.size - pruned.size
    assert words_on(*drawn_nodes(places, tree, pruned, Marks()))[-1] == f"+{left} nodes"
    (root,) = scene(places, tree, pruned, Marks())["nodes"]
    assert root["hides"] == f"Folded below it: {left} nodes, and {cut} more that were cut."
    assert words_on(*drawn_nodes(places, tree, tree.with_cuts([0]), Marks()))[-1] == "cut"


def test_only_named_attributes_read_no_and_yes():
    tree = grown({"lit": [0, 0, 1, 1], "floor": [0, 1, 0, 1], "class": list("aabc")})
    with Notation(yes_or_no=frozenset(["lit"])).in_use():
        places = arrange(tree, View())
    assert [place.labels.edge for place in places] == ["", "no", "yes", "0", "1"]


def test_empty_siblings_are_drawn_as_one():
    tree = grown({"a": list("xxxxyyyyyy"), "b": list("ppqqppqrst"), "class": list("1100222222")})
    (merged,) = (place for place in arrange(tree, View()) if len(place.nodes) > 1)
    assert (merged.labels.edge, merged.labels.as_leaf[1]) == ("3 others", "no rows")


def test_the_thin_side_of_a_999_to_1_split_can_be_seen():
    tree = grown({"a": ["x"] * 999 + ["y"], "class": ["p"] * 999 + ["q"]})
    _, thick, thin = drawn_nodes(arrange(tree, View()), tree, tree, Marks())
    assert thick.edge.thickness > 5 * thin.edge.thickness >= 7.5


def test_a_long_threshold_is_cut_short_rather_than_rounded():
    tree = grown({"x": [0.12345671, 0.12345992], "class": ["a", "b"]})
    assert branch_text(tree.condition(1)) == "≤ 0.12345…"


def test_a_hundred_classes_have_a_hundred_colours():
    assert len({class_colour(label) for label in range(100)}) == 100


def test_classes_are_listed_by_value_with_their_own_names():
    tree = grown({"a": list("xyzxyz"), "class": [10, 2, -1] * 2})
    assert [name for name, _ in surroundings(Overview.of(tree), tree, Marks())["classes"]] == ["-1", "2", "10"]


def test_the_whole_way_through_wide_forks_is_shown():
    random = np.random.default_rng(0)
    columns = {name: [f"value {n}" for n in random.integers(15, size=3000)] for name in "abc"}
    tree = grown(columns | {"class": random.integers(2, size=3000)})
    target = int(tree.depths.argmax())
    places = arrange(tree, View((660, 500), target=target))
    assert [place.node for place in places if not place.labels.elided] == tree.path(target)
    assert {place.labels.edge for place in places if place.labels.elided} == {"14 others"}


def test_a_long_name_keeps_its_operator():
    brief = grown({"n" * 200: ["v" * 200, "w"], "class": ["a", "b"]}).condition(1).shortened()
    assert len(brief) < 50 and "n = v" in brief
