"""The oracle's trees, printed as students' programs and libraries print theirs. Nothing here comes from treeviz."""

import json
import pprint
from collections import Counter

from tests import oracle


def branches(case, node, rows=None, depth=0):
    """Each branch in printed order, with its depth, its condition, the node that it leads to, and that node's rows."""
    for condition, child in node.branches:
        part = [row for row in (case.train if rows is None else rows) if condition.holds(row)]
        yield depth, condition, child, part
        yield from branches(case, child, part, depth + 1)


def counts(case, rows):
    found = Counter(oracle.classes_of(rows))
    return {label: found[label] for label in sorted(set(oracle.classes_of(case.train)))}


def by_line(fork, leaf, margin=lambda depth: "| " * depth):
    """A printer of one branch a line, from the forms of a fork's line and of a leaf's."""

    def printer(case, tree):
        lines = []
        for depth, condition, child, rows in branches(case, tree):
            tally = counts(case, rows)
            words = {
                "test": condition.text(case.names),
                "label": child.label,
                "counts": " ".join(map(str, tally.values())),
                "named": "/".join(f"{count} {label}" for label, count in tally.items()),
                "rows": len(rows),
                "errors": len(rows) - tally[child.label],
                "share": tally[child.label] / max(len(rows), 1),
                "below": margin(depth + 1),
            }
            lines.append(margin(depth) + (fork if child.branches else leaf).format(**words))
        return "\n".join(lines)

    return printer


def value_of(condition):
    return condition.text([""] * (condition.column + 1)).strip().removeprefix("= ")


def outline(leaf):
    def printer(case, node, depth=0):
        lines = ["  " * depth + case.names[node.branches[0][0].column]]
        for condition, child in node.branches:
            line = "  " * (depth + 1) + value_of(condition)
            ending = leaf.format(label=child.label, below="  " * (depth + 2))
            lines += [line, printer(case, child, depth + 2)] if child.branches else [line + ending]
        return "\n".join(lines)

    return printer


def drawn(case, node, margin=""):
    lines = []
    for place, (condition, child) in enumerate(node.branches, 1):
        twig, stem = ("└── ", "    ") if place == len(node.branches) else ("├── ", "│   ")
        line = margin + twig + condition.text(case.names)
        lines += [line, drawn(case, child, margin + stem)] if child.branches else [f"{line} → {child.label}"]
    return "\n".join(lines)


def as_dict(case, node):
    if not node.branches:
        return node.label
    name = case.names[node.branches[0][0].column]
    keys = (test.value if test.operator == "=" else value_of(test) for test, _ in node.branches)
    return {name: {key: as_dict(case, child) for key, (_, child) in zip(keys, node.branches, strict=True)}}


def as_records(case, node):
    if not node.branches:
        return {"label": node.label}
    children = {value_of(test): as_records(case, child) for test, child in node.branches}
    return {"attribute": case.names[node.branches[0][0].column], "children": children}


def rpart(case, tree):
    def lines(node, rows, number, test):
        tally = counts(case, rows)
        shares = " ".join(f"{count / len(rows):.4f}" for count in tally.values())
        figures = f"{len(rows)} {len(rows) - tally[node.label]} {node.label} ({shares})"
        yield f"{'  ' * number.bit_length()}{number}) {test} {figures}{'' if node.branches else ' *'}"
        for side, (condition, child) in enumerate(node.branches):
            part = [row for row in rows if condition.holds(row)]
            values = ",".join(sorted({str(row[condition.column]) for row in part}))
            text = {"<=": f"< {condition.value}", ">": f">={condition.value}"}.get(condition.operator, f"={values}")
            yield from lines(child, part, 2 * number + side, case.names[condition.column] + text)

    return "\n".join(lines(tree, case.train, 1, "root"))


PRINTERS = {
    "course": by_line("{test} :", "{test} : {label}"),
    "weka": by_line("{test}", "{test}: {label} ({rows}.0/{errors}.0)", lambda depth: "|   " * depth),
    "tabs and one bar": by_line("{test}", "{test}:{label}", lambda depth: "\t" * depth + "|" * (depth > 0)),
    "spaces": by_line("{test}:", "{test}: {label}", lambda depth: "    " * depth),
    "dashes": by_line("{test}", "{test} => {label}", lambda depth: "--" * depth),
    "counts after the branch": by_line("{test} [{counts}]", "{test} [{counts}]: {label}", lambda depth: "|\t" * depth),
    "percentages": by_line("{test}", "{test}: {label} ({share:.2%})"),
    "counts only": by_line("{test}: [{named}]", "{test}: [{named}]"),
    "arrows": by_line("{test}", "{test} -> {label}", lambda depth: "  " * depth),
    "if and then": by_line("if {test}:", "if {test} then {label}", lambda depth: "  " * depth),
    "export_text": by_line("{test}", "{test}\n{below}class: {label}", lambda depth: "|   " * depth + "|--- "),
    "drawn": drawn,
    "outline": outline(" -> {label}"),
    "outline with classes below": outline("\n{below}{label}"),
    "dict": lambda case, tree: repr(as_dict(case, tree)),
    "pprint": lambda case, tree: pprint.pformat(as_dict(case, tree), width=50, sort_dicts=False),
    "json": lambda case, tree: json.dumps(as_dict(case, tree), indent=2),
    "records": lambda case, tree: json.dumps(as_records(case, tree)),
    "rpart": rpart,
}

CHATTER = [
    "$ python id3.py train.csv",
    "Reading the data...",
    "Enter L for pruning:\n1",
    "Accuracy on the training set\n1.0",
    "Accuracy: 0.75",
    "Accuracy after pruning: 76.05%",
    "Gains at the root:\n{name} = 0.247\n{name} = 0.048",
    "{{'{name}': 0.247}}",
    "Predictions:\n{label}\n{label}\n{label}",
    "The tree predicts:\n{label}",
    "The new row is classed as: {label}",
    "With L = 4 and K = 10:",
    "| L | K | accuracy |\n|---|---|---|\n| 4 | 10 | 75% |",
    "Columns: ['{name}', 'class']",
    "======================",
    "Time taken: 0.02 seconds",
    "",
]
"""What programs print around their trees."""


def chatter(case, rng):
    lines = rng.sample(CHATTER, rng.randint(0, 4))
    return "\n".join(lines).format(name=rng.choice(case.names), label=rng.choice(case.train)[-1])
