"""Both HTML files, opened from disk with no network."""

import pytest
from export_cases import NAMES, TARGET, case, exported

from treeviz.words import one_line, percent

SHOWN = "[...graph.nodes.keys()]"
HAS_INK = """() => {
  const canvas = document.querySelector(".canvas canvas");
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""


@pytest.fixture
def opened(page, tmp_path):
    def open_file(name, file_format):
        file, requests = tmp_path / "file.html", []
        file.write_text(exported(name, file_format), "utf-8")
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        assert requests == [file.as_uri()]
        return case(name).model

    return open_file


@pytest.mark.parametrize("name", NAMES)
def test_the_page_draws_and_explains_its_root(name, page, opened):
    model = opened(name, "html")
    page.wait_for_function(HAS_INK)
    assert page.title() == page.inner_text("h1") == f"Decision tree for {model.tree.schema.target}"
    page.get_by_label("Nodes").select_option("0")
    subject = model.tree.attribute_name(0) if model.depth else model.tree.class_name(0)
    assert one_line(subject) in page.inner_text(".panel h3")
    assert page.locator("script").count() == 2


@pytest.mark.parametrize("name", ["multiway", "one-vs-rest", "deep"])
def test_every_fork_can_be_reached_by_unfolding(name, page, opened):
    tree = opened(name, "html").tree
    reached = page.evaluate(
        """() => {
          const forks = new Set(), tops = [0];
          for (const top of tops) {
            graph.focus(top);
            for (const { id, fork, folded } of graph.nodes.values()) {
              if (fork) forks.add(id);
              if (folded) tops.push(id);
            }
          }
          return [...forks];
        }"""
    )
    assert sorted(reached) == sorted(tree.forks)


def test_focus_shows_only_a_subtree_and_the_crumb_leads_back(page, opened):
    tree = opened("one-vs-rest", "html").tree
    whole, fork = page.evaluate(SHOWN), int(tree.forks[1])
    page.get_by_label("Nodes").select_option(str(fork))
    page.get_by_role("button", name="Show only this subtree").click()
    assert page.evaluate(SHOWN) == [node for node in whole if fork in tree.path(node)]
    page.get_by_role("button", name="Go up to Root").click()
    assert page.evaluate(SHOWN) == whole


def test_going_to_a_pruned_node_shows_where_it_was_cut(page, opened):
    tree = opened("one-vs-rest", "html").tree
    cut = int(max(tree.cuts, key=tree.full.subtree_nodes.__getitem__))
    page.evaluate("node => graph.focus(node)", tree.branches(cut)[0])
    assert page.evaluate(SHOWN)[0] == tree.parent(cut)


@pytest.mark.parametrize("name", ["multiway", "deep"])
def test_the_report_has_its_charts_trees_and_figures(name, page, opened):
    model = opened(name, "report")
    for chart in ("#chart-0", "#chart-1"):
        page.locator(f"{chart} .scatterlayer .point").first.wait_for()
    assert page.locator("figure > svg").count() == 2
    assert page.locator("pre.tree").all_text_contents() == [str(model.result.full), str(model)]
    figures = page.locator("tr", has_text="After pruning").locator("td").all_text_contents()
    assert figures[1:] == [f"{model.leaves:,}", f"{model.depth:,}", *map(percent, model.accuracy.values())]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_report_of_an_unpruned_tree_shows_it_once(page, opened):
    opened("one leaf", "report")
    assert page.inner_text("h1") == f"A decision tree for {TARGET}"
    assert page.locator("pre.tree").count() == 1
    assert "fter pruning" not in page.inner_text("body")
    assert "trials" not in page.inner_text("body")
