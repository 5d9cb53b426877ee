"""Small pieces of HTML for the dashboard's pages."""

from treeviz.analysis.explain import Explanation
from treeviz.analysis.steps import PSEUDOCODE
from treeviz.learn.conditions import merged
from treeviz.learn.tree import Tree
from treeviz.render import markup
from treeviz.render.colours import class_colour
from treeviz.render.inspector import condition_html
from treeviz.words import counted, listed, percent


def size_html(before: Tree, after: Tree) -> str:
    figures = {
        "Leaves": (before.leaves, after.leaves),
        "Nodes": (before.size, after.size),
        "Depth": (before.depth, after.depth),
    }
    head = '<span></span><span class="head">Before</span><span></span><span class="head">After</span>'
    return head + "".join(
        f'<span>{name}</span><span class="figure">{was:,}</span><span>→</span><b class="figure">{now:,}</b>'
        for name, (was, now) in figures.items()
    )


def pseudocode_html(running: int | None) -> str:
    return "".join(
        f"""<div{' class="running" aria-current="step"' if number == running else ""}>{line}</div>"""
        for number, (line, _) in enumerate(PSEUDOCODE)
    )


def explanation_html(title: str, explanation: Explanation) -> str:
    """A row's path as a sentence, with the class shares where it ends."""
    tree, shares = explanation.tree, explanation.shares
    because = listed(map(condition_html, merged(tree.conditions(explanation.node))), most=30)
    classes = tree.schema.classes
    prediction = markup.name(explanation.prediction, among=classes)
    sentence = f"<b>{title}: {prediction}</b>{f', because {because}' if because else ''}."
    present = sorted(shares.nonzero()[0].tolist(), key=lambda label: -shares[label])
    bar = "".join(
        f'<span style="flex: {shares[label]:.4f}; background: {class_colour(label)}"></span>'
        for label in sorted(present)
    )
    mix = listed(
        f"{percent(shares[label], 0)} are <b>{markup.name(classes[label], 30, classes)}</b>" for label in present
    )
    rows = tree.sizes[explanation.node] or tree.sizes[tree.parent(explanation.node)]
    return (
        f"<p>{sentence} {markup.escaped(explanation.remark)}</p>"
        f'<div class="shares">{bar}</div><small>Of {counted(rows, "training row")} there, {mix}</small>'
    )
