"""One node in HTML: its rule in words, its counts per set, and every candidate's score."""

from collections.abc import Mapping

import numpy as np

from treeviz.analysis.growth import Ranking, stopping_rule
from treeviz.compiled import Array
from treeviz.experiment import Grown
from treeviz.learn.split import Condition, merged
from treeviz.learn.tree import Tree
from treeviz.render import markup
from treeviz.render.arithmetic import arithmetic
from treeviz.render.colours import class_colour
from treeviz.words import SET_NAMES, counted, listed

MOST_CLASSES = 12
MOST_WORKED = 60


def condition_html(condition: Condition) -> str:
    value = (
        f" <b>{markup.name(condition.value_text, among=condition.column.values)}</b>" if condition.value_text else ""
    )
    return f"{markup.name(condition.name, among=condition.schema.names)} {condition.operator.words}{value}"


def _attribute_html(tree: Tree, node: int) -> str:
    return markup.name(tree.attribute_name(node), among=tree.schema.names)


def rule_html(tree: Tree, node: int, path: list[Condition] | None = None) -> str:
    """A node's heading, and its rule as a sentence."""
    where = listed(map(condition_html, merged(tree.conditions(node)) if path is None else path), most=40)
    asks = tree.full.is_fork[node] and not tree.cut[node]
    subject = _attribute_html(tree, node) if asks else markup.name(tree.class_name(node), among=tree.schema.classes)
    action = f"{'test' if asks else 'predict'} <b>{subject}</b>"
    rule = f"If {where}, {action}." if where else f"For every row, {action}."
    fate = ""
    if not tree.standing[node]:
        fate = "Pruning removed this node."
    elif tree.cut[node]:
        gone = counted(int(tree.full.subtree_nodes[node]) - 1, "node")
        fate = f"Pruning cut its test of {_attribute_html(tree, node)}, and the {gone} below."
    return f"<h3>{'Fork' if asks else 'Leaf'}: {subject}</h3><p>{rule}</p>" + (fate and f'<p class="pruned">{fate}</p>')


def counts_html(classes: tuple[str, ...], counts: Mapping[str, Array]) -> str:
    """A table of the rows of each class that reach a node, with a column per set."""
    table = np.column_stack([np.pad(column, (0, len(classes) - len(column))) for column in counts.values()])
    totals = table.sum(axis=1)
    shown = np.sort(np.argsort(-totals, kind="stable")[:MOST_CLASSES])
    lines = [
        (f'<i style="background: {class_colour(label)}"></i>{markup.name(classes[label], 30, classes)}', table[label])
        for label in shown
        if totals[label] or len(classes) <= 3
    ]
    if totals.sum() > totals[shown].sum():
        lines.append(("other classes", table.sum(axis=0) - table[shown].sum(axis=0)))
    head = "".join(f"<th>{SET_NAMES[name]}</th>" for name in counts)
    body = "".join(f"<tr><th>{label}</th>{''.join(f'<td>{n:,}</td>' for n in line)}</tr>" for label, line in lines)
    return f'<table class="counts"><thead><tr><th>Rows</th>{head}</tr></thead><tbody>{body}</tbody></table>'


def summary_html(grown: Grown, tree: Tree, node: int, path: list[Condition] | None = None) -> str:
    counts = {name: tally.counts[node] for name, tally in grown.tallies.items() if tally.rows.labelled}
    return rule_html(tree, node, path) + counts_html(grown.dataset.classes, counts)


def reason_html(grown: Grown, node: int) -> str:
    """Why growth split a node as it did, or stopped. Pruning does not change this."""
    if stop := stopping_rule(grown, node):
        return f'<p class="quiet">Growth stopped here because {stop.value}.</p>'
    ranking = Ranking.at(grown, node)
    highest = max(candidate.score for candidate in ranking.candidates) or 1
    entries = []
    for place, candidate in enumerate(ranking.candidates):
        chosen = candidate is ranking.chosen
        worked = f'<p class="quiet">The arithmetic is written out for the best {MOST_WORKED}.</p>'
        if place < MOST_WORKED or chosen:
            worked = arithmetic(candidate, candidate.branch_counts(ranking.rows), ranking.heuristic, ranking.decimals)
        title = str(candidate.split)
        entries.append(
            f"""<details{' class="chosen" open' if chosen else ""}><summary>"""
            f"<span>{markup.name(title)}<small>{ranking.remark(candidate)}</small></span>"
            f'<span class="bar" style="width: {100 * candidate.score / highest:.0f}%"></span>'
            f"<span>{ranking.shown(candidate.score)}</span></summary>{worked}</details>"
        )
    return f"<h4>{ranking.heuristic.label}: the {ranking.heuristic.score_name} of each candidate</h4>{''.join(entries)}"
