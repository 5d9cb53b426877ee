"""Step by step: why does each node become what it is?"""

from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from treeviz.analysis.growth import Ranking, Step, Stop, pseudocode
from treeviz.render.graph.network import asset
from treeviz.render.inspector import rule_html
from treeviz.render.markup import macros
from treeviz.render.sentences import where
from treeviz.ui import text
from treeviz.ui.graph import for_reading
from treeviz.ui.offers import is_greedy
from treeviz.ui.present import is_presenting
from treeviz.ui.screen import Screen
from treeviz.ui.state import State
from treeviz.ui.steps.fork import Fork
from treeviz.ui.steps.handouts import offer_handouts
from treeviz.ui.steps.lesson import Lesson, keep_playing, ranking_at, show_controls, show_standing
from treeviz.ui.steps.rows import show_rows
from treeviz.ui.steps.tree import show_tree
from treeviz.ui.widgets import entry


def draw(screen: Screen) -> None:
    if is_greedy(screen, "Step by step shows greedy growth, and an optimal tree is not grown that way."):
        with for_reading(screen.state).in_use():
            show_step(screen)


def show_step(screen: Screen) -> None:
    state = screen.state
    greedy = screen.grown()
    lesson = Lesson(state, greedy.tree)
    grown = lesson.grow(screen)

    st.html(f"<style>{asset('steps.css', 'ui')}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="transport"):
        show_controls(state, lesson, grown.tree.size)
        meaning = "Pick each fork's attribute and threshold yourself."
        you_choose = entry(st.toggle, "You choose", state.flag("you-choose"), help=meaning)
        if not is_presenting(state):
            offer_handouts(screen)

    step = Step(grown, lesson.step.value - 1)
    fork = None
    if not step.stop:
        step = replace(step, decided=step.node in dict(grown.choices) or not you_choose)
        fork = Fork(screen, lesson, step, ranking_at(screen, grown, step.node), you_choose)
        fork.split_if_asked()
    with st.container(key="steady-headline"):
        text.headline(step_outcome(step, fork.ranking if fork else None))

    left, right = st.container(key="lesson").columns(2, gap="small")
    with left:
        show_tree(screen, step)
        text.block("code", str(macros("dashboard.html").pseudocode(pseudocode(grown.tree), step.line)))
    with right:
        if fork and you_choose:
            with st.container(key="question"):
                fork.ask()
        show_standing(lesson, grown, greedy)
        if fork:
            fork.explain()
        else:
            show_leaf(state, step)

    if step.decided:  # Play waits at each question
        keep_playing(lesson, grown.tree.size)


def show_leaf(state: State, step: Step) -> None:
    """The rule that the tree has just gained, and the rows that gave it its class."""
    grown, tree, node = step.grown, step.grown.tree, step.node
    text.block("leaf", str(macros("steps.html").leaf(tree.label(node), Markup(rule_html(tree, node)))))
    if step.stop is Stop.EMPTY:
        node = tree.parent(node)
        text.aside("It has no rows. These are its parent's:")
    show_rows(state, tree.schema, grown.dataset.train.take(grown.tallies["train"].reaching(node)))


def step_outcome(step: Step, ranking: Ranking | None) -> str:
    tree = step.grown.tree
    count = f"Step {step.index + 1:,} of {step.grown.tree.size:,}"
    if step.stop:
        label = tree.class_text(step.node)
        return f"{count}: a leaf, {label}, because {step.stop.reason(tree)}."
    assert ranking is not None
    if not step.decided:
        return f"Which attribute would you test {where(tree, step.node)}?"
    chosen, best, measure = ranking.chosen, ranking.best[0], ranking.heuristic.score_name
    name = str(chosen.split)
    score = ranking.shown(chosen.score)
    if not chosen.eligible:
        return f"{count}: you chose {name}, but a gain below the mean rules it out. ID3 takes {best.split}."
    if not chosen.best:
        why = ", since it sets each threshold by gain alone" if chosen.score > best.score else ""
        return (
            f"{count}: you chose {name}, with a {measure} of {score}. ID3 takes {best.split}, "
            f"with {ranking.shown(best.score)}{why}."
        )
    if len(ranking.best) > 1:
        by_hand = step.node in dict(step.grown.choices)
        rule = "you chose it" if by_hand else f"it comes {step.grown.growth.ties}"
        return (
            f"{count}: {len(ranking.best)} attributes tie with a {measure} of {score}. {name} is tested, since {rule}."
        )
    return f"{count}: {name} has the best {measure}, {score}, so it is tested."
