"""The tree as IF-THEN rules, in Markdown."""

import re

from treeviz.analysis.predictions import merged_paths
from treeviz.export import origin
from treeviz.learn.split import Condition
from treeviz.learn.tree import ROOT, Tree
from treeviz.settings import Settings
from treeviz.words import counted, one_line, percent


def _code(text: str) -> str:
    """A code span, in which Markdown leaves text alone."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def _condition(condition: Condition) -> str:
    value = f" {_code(condition.value_text)}" if condition.value_text else ""
    return f"{_code(condition.name)} {condition.operator.typed}{value}"


def export(tree: Tree, settings: Settings) -> str:
    paths = merged_paths(tree)

    def rule(node: int) -> str:
        conditions = " AND ".join(map(_condition, paths[node]))
        premise = f"IF {conditions} THEN" if conditions else "OTHERWISE" if tree.is_fork[ROOT] else "ALWAYS"
        return f"- {premise} {_code(tree.class_name(node))}"

    def evidence(node: int) -> str:
        rows = int(tree.sizes[node])
        accuracy = f"accuracy {percent(tree.counts[node].max() / rows, 1)}" if rows else "its parent's majority"
        return f" (support {counted(rows, 'row')}, {accuracy})"

    lines = [
        f"# Rules for {_code(tree.schema.target)}\n",
        f"{origin(tree, settings)}\n",
        "Use the first rule that fits. Support and accuracy are on the training rows.",
        'A missing cell meets no condition but "is missing".\n',
        *(rule(node) + evidence(node) for node in paths if not tree.is_fork[node]),
    ]
    if tree.is_fork[ROOT]:
        # Deepest first. A fork with its parent's class needs no rule, since the parent's gives the same answer.
        forks = [
            fork
            for fork in tree.forks[::-1].tolist()
            if fork == ROOT or tree.label(fork) != tree.label(tree.parent(fork))
        ]
        lines += ["\n## For a value that has no branch\n", *map(rule, forks)]
    return "\n".join(lines) + "\n"
