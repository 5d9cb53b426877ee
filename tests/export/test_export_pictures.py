"""The printed tree, the SVG and the DOT."""

import subprocess
from xml.etree import ElementTree

import pytest
from export_cases import CLASSES, NAMES, TARGET, case, exported

from treeviz.errors import TreevizError
from treeviz.export import FORMATS, svg
from treeviz.words import one_line

every_case = pytest.mark.parametrize("name", NAMES)


def texts(picture):
    return {each.text for each in ElementTree.fromstring(picture).iterfind(".//{*}text")}


def names_in(tree):
    return {one_line(tree.attribute_name(n) if tree.is_fork[n] else tree.class_name(n)) for n in tree.order}


@every_case
def test_the_printed_tree_has_one_line_a_branch(name):
    model = case(name).model
    assert exported(name, "txt") == f"{model}\n"
    assert len(exported(name, "txt").splitlines()) == max(model.tree.size - 1, 1)


@every_case
def test_the_svg_is_well_formed_and_shows_every_name(name):
    assert names_in(case(name).model.tree) <= texts(exported(name, "svg"))


def test_the_svg_of_the_deep_tree_has_every_edge():
    edges = ElementTree.fromstring(exported("deep", "svg")).findall("{*}path")
    assert len(edges) == case("deep").model.tree.size - 1


@pytest.mark.parametrize("name", ["multiway", "one leaf"])
def test_the_svg_has_a_legend_and_nothing_outside_its_frame(name, page, tmp_path):
    assert {TARGET, *map(one_line, CLASSES)} <= texts(exported(name, "svg"))
    case(name).model.save(tmp_path / "tree.svg")
    page.goto((tmp_path / "tree.svg").as_uri())
    frame, drawn = page.evaluate(
        "svg = document.documentElement; [svg.viewBox.baseVal, svg.getBBox()].map(b => [b.x, b.y, b.width, b.height])"
    )
    assert drawn == frame


@every_case
def test_graphviz_draws_the_dot_with_every_name(name, dot):
    done = subprocess.run([dot, "-Tsvg"], input=exported(name, "dot").encode(), capture_output=True, check=True)
    tree = case(name).model.tree
    assert b"Error" not in done.stderr
    assert names_in(tree) <= texts(done.stdout)
    assert done.stdout.count(b'class="node"') == tree.size


@pytest.mark.parametrize("file_format", ["svg", "html"])
def test_a_tree_too_large_to_draw_is_refused(file_format, monkeypatch):
    monkeypatch.setattr(svg, "MOST_NODES", 10)
    model = case("multiway").model
    with pytest.raises(TreevizError, match="at most 10 nodes") as refusal:
        FORMATS[file_format].export(model.result, model.tree)
    assert [cure.option for cure in refusal.value.message.cures] == ["", "max_depth"]
