"""Random right trees pass in every format and amid chatter, and no single slip in one does."""

import os
import random
import re

import numpy as np
import pandas as pd
import pytest

import treeviz
from tests import oracle
from tests.cases import random_case, walk
from tests.homework.homework_helpers import findings, verdict, verdicts
from tests.homework.printers import PRINTERS, chatter
from treeviz.experiment import prune
from treeviz.export import FORMATS
from treeviz.learn.impurity import GREEDY
from treeviz.settings import Settings

every_format = pytest.mark.parametrize("form", PRINTERS)
every_export = pytest.mark.parametrize("form", ["txt", "md", "dot", "py", "json", "svg", "html"])
SEEDS = int(os.environ.get("HOMEWORK_SEEDS", 30))


def right_trees(form="", count=SEEDS):
    """Tables, each with its options, a right tree whose ties fell at random, and the generator that they came from."""
    for seed in range(count):
        rng = random.Random(f"{form} {seed}")
        gaps = 0 if form == "rpart" else rng.choice([0, 0.1])
        case = random_case(
            rng.random(), 30, rng.choice(["ccnn", "bbbbb", "nnn", "ccc", "ncb"]), rng.randint(2, 4), gaps
        )
        branching = "one-vs-rest" if form == "rpart" else rng.choice(["multiway", "one-vs-rest"])
        options = {"heuristic": rng.choice(GREEDY), "branching": branching}
        tree = case.id3(rng, **options).grow()
        for fork in oracle.forks(tree):
            rng.shuffle(fork.branches)
        if tree.branches:
            yield case, options, tree, rng


@every_format
def test_right_trees_pass_amid_chatter(form):
    for case, options, tree, rng in right_trees(form):
        text = "\n".join([chatter(case, rng), PRINTERS[form](case, tree), chatter(case, rng)])
        found = verdicts(case.dataset, text, **options)
        assert [(each.outcome, each.remarks) for each in found] == [("right", ())], (findings(found), text)
        assert found[0].accuracy["train"] == oracle.correct(tree, case.train) / len(case.train)
        assert found[0].judgement.tree.depth == max(len(path) for _, _, path in walk(tree, case.train))


def test_all_the_formats_in_one_file():
    for case, options, tree, rng in right_trees("rpart", 10):
        texts = [printer(case, tree) for printer in PRINTERS.values()]
        rng.shuffle(texts)
        found = verdicts(case.dataset, "".join(f"A tree:\n{text}\n" for text in texts), **options)
        assert [each.outcome for each in found] == ["right"] * len(PRINTERS), findings(found)


def test_chatter_alone_gets_no_verdict():
    for case, options, _, rng in right_trees(count=200):
        text = "\n".join(chatter(case, rng) for _ in range(3))
        assert [each.outcome for each in verdicts(case.dataset, text, pruned=True, **options)] == ["unreadable"], text


def without_empty_branches(case, tree):
    """A slip in a branch that no row reaches can be harmless."""
    for node, rows, _ in walk(tree, case.train):
        node.branches = [branch for branch in node.branches if any(map(branch[0].holds, rows))]


@every_format
def test_no_slip_in_the_text_is_right(form):
    for case, options, tree, rng in right_trees(form):
        without_empty_branches(case, tree)
        text = PRINTERS[form](case, tree)
        for slip, slipped in slips(text, case, rng, is_indented=form not in ("pprint", "json", "rpart")):
            found = verdicts(case.dataset, slipped, **options)
            assert "right" not in [each.outcome for each in found], (slip, text, slipped)
            if slip.startswith("misspelt"):  # the student's tree was right, so it must not be called wrong either
                assert {each.outcome for each in found} == {"unreadable"}, (slip, findings(found), slipped)


def slips(text, case, rng, is_indented):
    lines = text.split("\n")
    place = rng.choice([place for place, line in enumerate(lines) if re.search(r"\w", line)])
    before, line, after = lines[:place], lines[place], lines[place + 1 :]
    if len(lines) > 1:
        yield "lost", "\n".join([*before, *after])
        # A root's line or a dict's last, printed twice, is a whole tree beside a scrap.
        if not line.lstrip().startswith("1) root") and line not in case.names and (after or "}" not in line):
            yield "repeated", "\n".join([*before, line, line, *after])
    if is_indented and (bare := line.lstrip("|\t -│├└─")) != line and place and lines[0].startswith(case.names):
        yield "unindented", "\n".join([*before, bare, *after])
    words = {
        "attribute": case.names,
        "value": {cell for row in case.train for cell in row[:-1] if isinstance(cell, str)},
        "class": {row[-1] for row in case.train if isinstance(row[-1], str)},
    }
    for kind, known in words.items():
        if known and (found := list(re.finditer(rf"\b({'|'.join(sorted(known))})\b", text))):
            end = rng.choice(found).end()
            yield f"misspelt {kind}", f"{text[:end]}x{text[end:]}"


@every_format
def test_no_change_to_the_tree_is_right(form):
    changed = 0
    for case, options, tree, rng in right_trees(form):
        node, rows, path = rng.choice([place for place in walk(tree, case.train) if place[1] and place[2]])
        labels, id3 = oracle.classes_of(rows), case.id3(rng, **options)
        gains = [split.gain for split in id3.candidates(rows)]
        minorities = [
            label for label in oracle.classes_of(case.train) if labels.count(label) < labels.count(node.label)
        ]
        if node.branches and max(gains) > 1e-9:
            worse = [split for split in id3.candidates(rows) if split.gain < max(gains) - 1e-9]
            is_resplit = worse and options["heuristic"] != "gain-ratio" and rng.random() < 0.7
            node.branches = id3.fork(rows, worse[0], len(path), node.label).branches if is_resplit else []
        elif not node.branches and minorities and form != "counts only":
            node.label = minorities[0]
        else:
            continue
        changed += 1
        [found] = verdicts(case.dataset, PRINTERS[form](case, tree), **options)
        assert (found.outcome, len(found.faults)) == ("wrong", 1), findings([found])
        assert len(found.place) == len(path)
    assert changed > 5


def exports(form):
    for case, options, _, rng in right_trees(form):
        settings = Settings(**options, ties=rng.choice(["first", "last"]), pruning=rng.choice(["none", "pessimistic"]))
        result = prune(case.grown(**options, ties=settings.ties), settings)
        yield case, settings, result.pruned, FORMATS[form].export(result, result.pruned), rng


@every_export
def test_treevizs_own_exports_pass_by_what_they_say_of_themselves(form):
    for case, settings, tree, text, _ in exports(form):
        told = {"heuristic": settings.heuristic, "pruned": True} if form == "txt" else {}
        [found] = verdicts(case.dataset, text, branching=settings.branching, **told)
        assert (found.outcome, found.remarks) == ("right", ()), (findings([found]), text)
        assert found.judgement.standard.growth.heuristic == settings.heuristic
        assert (found.judgement.tree.predict(case.dataset.train) == tree.predict(case.dataset.train)).all()


@pytest.mark.parametrize(
    ("form", "of_leaf"),
    [("md", r"THEN.*support [1-9]"), ("dot", r"\\n[1-9]\d*/"), ("py", r"return '[^#]*$"), ("json", r'"class": \d}')],
)
def test_no_export_is_right_with_a_leaf_lost_or_repeated(form, of_leaf):
    for case, settings, tree, text, rng in exports(form):
        lines = text.split("\n")
        for copies in (0, 2) if tree.size > 1 else ():
            place = rng.choice([place for place, line in enumerate(lines) if re.search(of_leaf, line)])
            slipped = "\n".join([*lines[:place], *[lines[place]] * copies, *lines[place + 1 :]])
            found = verdicts(case.dataset, slipped, branching=settings.branching)
            assert "right" not in [each.outcome for each in found], slipped


@pytest.mark.parametrize("form", [*PRINTERS, "md", "dot", "py", "json export"])
def test_damaged_text_never_raises(form):
    if form in PRINTERS:
        texts = ((case, PRINTERS[form](case, tree), rng) for case, _, tree, rng in right_trees(form, 8))
    else:
        texts = ((case, text, rng) for case, _, _, text, rng in exports(form.split()[0]))
    for case, text, rng in texts:
        for _ in range(10):
            start = rng.randrange(len(text))
            source = rng.randrange(len(text))
            patch = rng.choice(["", text[source : source + rng.randint(1, 9)], *"\n|:{}[]()'\"`\\=<-", "9" * 400])
            assert all(findings(verdicts(case.dataset, text[:start] + patch + text[start + rng.randint(0, 9) :])))


@every_export
def test_trees_on_dates_truths_and_a_value_called_na_are_read(form):
    rng = np.random.default_rng(0)
    moments = np.datetime64("2024-05-01T00:00:00") + rng.integers(20 * 86_400, size=(2, 200))
    columns = {"day": moments[0].astype("M8[D]"), "moment": moments[1], "pets": rng.choice([0, 2, 5], 200)}
    columns |= {"dry": rng.choice([True, False], 200), "area": rng.choice(["NA", "EU"], 200)}
    model = treeviz.grow(
        treeviz.load(pd.DataFrame(columns | {"y": rng.choice(["NA", "b"], 200)}), missing="?", hold_out=0)
    )
    assert len({model.tree.attribute(fork) for fork in model.tree.forks}) == 5
    found = verdict(model.data.dataset, FORMATS[form].export(model.result, model.tree))
    assert (found.outcome, found.accuracy["train"]) == ("right", 1), findings([found])


@pytest.mark.parametrize(
    ("below", "above", "outcome"),
    [
        ("<= 2024-05-02", "> 2024-05-02", "right"),
        ("< 31/05/2024", ">= 31/05/2024", "right"),
        ("<= 2024-05-31", "> 2024-05-31", "wrong"),
        ("<= 45430", "> 45430", "unreadable"),
    ],
)
def test_a_dates_threshold_is_judged_by_the_rows_that_it_divides(below, above, outcome):
    frame = pd.DataFrame({"day": ["2024-05-01", "2024-05-02", "2024-05-31", "2024-06-01"], "busy": list("nnyy")})
    assert verdict(treeviz.load(frame).dataset, f"day {below} : n\nday {above} : y").outcome == outcome
