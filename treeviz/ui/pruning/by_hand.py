"""Cut and restore forks yourself."""

import streamlit as st

from treeviz.compiled import Array
from treeviz.experiment import cut_by_hand
from treeviz.learn.tally import Tally
from treeviz.learn.tree import Tree
from treeviz.render.charts.accuracy import before_and_after
from treeviz.render.graph.shapes import Marks
from treeviz.render.sentences import pruning_outcome
from treeviz.ui import text
from treeviz.ui.explore import download_menu, saved_accuracy
from treeviz.ui.graph import FULL_WIDTH, Graph
from treeviz.ui.offers import has_forks
from treeviz.ui.pruning.parts import guiding_set
from treeviz.ui.screen import Screen
from treeviz.ui.state import About, Field
from treeviz.ui.widgets import chart, entry
from treeviz.words import SET_NAMES, counted, shortened, signed

Cuts = Field[frozenset[int]]


def show(screen: Screen) -> None:
    if not has_forks(screen):
        return
    grown = screen.grown()
    state = screen.state
    guide = guiding_set(grown)
    tally = grown.tallies[guide]
    rows = SET_NAMES[guide].lower()
    cuts = state.nodes("cuts", grown.tree.node_count, About(grown.tree.digest, is_work=True))
    result = cut_by_hand(grown, screen.settings, cuts.value)
    if len(result.pruned.cuts):
        text.headline(pruning_outcome(result))
    else:
        text.headline(f"Each fork shows what cutting it would do to {rows} {grown.score_name}. Click one, and cut it.")
    effects = _effects(tally, result.pruned)
    ghosts = state.flag("show-cut", default=True)
    graph = Graph(state, "hand", result.pruned, (FULL_WIDTH, 436), effects, ghosts.value, prefers_whole=True)
    graph.show()

    accuracy, tools = st.columns([5.4, 4.6], gap="medium")
    with accuracy:
        chart(before_and_after(result), "by-hand.accuracy", saved_accuracy(result), hover=False)
    with tools:
        with st.container(horizontal=True):
            wanted = _offer_cut(cuts, result.pruned, graph.selected)
            with st.container(width=140):
                download_menu(screen, result, graph.picture)
        if graph.selected is None or wanted == cuts.value:
            text.say("Select a fork to cut, or a cut one to restore.")
        else:
            text.say(_forecast(tally, rows, result.pruned, graph.selected, grown.tree.with_cuts(wanted)))
        sidebars = frozenset(screen.result().pruned.cuts.tolist())
        with st.container(horizontal=True):
            st.button("Restore all", disabled=not cuts.value, on_click=cuts.set, args=(frozenset(),))
            st.button("Start from the pruned tree", disabled=not sidebars, on_click=cuts.set, args=(sidebars,))
        if len(result.pruned.cuts):
            entry(st.toggle, "Show what was cut", ghosts)
        if "cuts" in state.lost:
            text.notice("This link's cuts were too many for it to carry, and they are not here.")
        elif not state.is_linked("cuts"):
            text.aside("These cuts are too many for a link to carry. This browser keeps them.")


def _effects(tally: Tally, tree: Tree) -> Marks:
    points = 100 * effects_of_cutting(tally, tree) / tally.total

    def effect(node: int) -> tuple[str, bool] | None:
        return (f"{signed(points[node], 2)}%", bool(points[node] > 0)) if tree.is_fork[node] else None

    return Marks(detail=effect, legend={"±%": "points if cut"})


def _offer_cut(cuts: Cuts, tree: Tree, node: int | None) -> frozenset[int]:
    """Two buttons, so that a double click on one cannot undo itself. Returns the cuts that a press would leave."""
    made = cuts.value
    wanted = made if node is None else toggled(made, tree, node)
    for action, applies in (("Cut", wanted > made), ("Restore", wanted < made)):
        st.button(action, key=action, type="primary", disabled=not applies, on_click=cuts.set, args=(wanted,))
    return wanted


def _forecast(tally: Tally, rows: str, tree: Tree, node: int, after: Tree) -> str:
    change = tally.score(after) - tally.score(tree)
    name = shortened(tree.attribute_name(node), 22, tree.schema.names)
    doing = f"Cutting {name}" if tree.is_fork[node] else "Restoring it"
    amount = counted(abs(change), f"correct {rows} row")
    if tree.is_balanced:
        amount = f"{100 * abs(change) / tally.total:.2f} points of {rows} balanced accuracy"
    return f"{doing} would {'lose' if change < 0 else 'gain'} {amount}."


def effects_of_cutting(tally: Tally, tree: Tree) -> Array:
    """For each standing fork, how much more the tree would score with a leaf there."""
    return -tree.subtree_sums(tally.benefit * tree.is_fork)


def toggled(cuts: frozenset[int], tree: Tree, node: int) -> frozenset[int]:
    """The cuts after cutting a standing fork, or after restoring whatever cut hides or replaces a node."""
    return cuts | {node} if tree.is_fork[node] else cuts - set(tree.path(node))
