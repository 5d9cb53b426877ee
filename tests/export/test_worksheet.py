"""The worksheet and its key, against the textbook and the plain oracle."""

import html
import re
from dataclasses import replace

import pytest
from hypothesis import given

from tests import oracle
from tests.cases import Case, cases, examples, growths, random_case, sample, walk
from treeviz.data.samples import SAMPLES
from treeviz.errors import TreevizError
from treeviz.experiment import run
from treeviz.export import FORMATS
from treeviz.settings import Settings


def sheet(kind, dataset, **settings):
    result = run(dataset, Settings(**settings))
    return FORMATS[kind].export(result, result.pruned)


def words(markup):
    visible = re.sub(r"(?s)<(style|svg|title)\b.*?</\1>", "", markup)
    return " ".join(html.unescape(re.sub(r"</?(?:b|bdi)\b[^>]*>", "", visible).replace("<", " <")).split())


def text_of(markup):
    return " ".join(re.sub("<[^>]*>", "", words(markup)).split())


def steps_of(key):
    """Each step's words, and each of its candidates' test, remark and score."""
    steps = []
    for part in key.partition("Draw the tree")[0].split('<section class="step">')[1:]:
        assert part.count("<svg") == 1
        headings = re.findall(r"<h4><span><bdi title=\"([^\"]*)\".*?(?:<small>(.*?)</small>)?</span><span>(.*?)<", part)
        steps.append((text_of(part), [(html.unescape(test), remark, float(score)) for test, remark, score in headings]))
    return steps


def test_the_key_for_playtennis_has_the_textbooks_figures():
    """Mitchell's section 3.4.2, which cuts some of its figures short where we round them."""
    key = sheet("solution", sample("tennis"))
    steps = steps_of(key)
    (sunny,) = [found for text, found in steps if text.startswith("Step 6, where Outlook = Sunny Rows 1, 2, 8, 9, 11:")]
    assert {test: score for test, _, score in steps[0][1]} == pytest.approx(
        {"Outlook": 0.246, "Humidity": 0.151, "Wind": 0.048, "Temperature": 0.029}, abs=0.0011
    )
    assert {test: score for test, _, score in sunny} == pytest.approx(
        {"Humidity": 0.970, "Temperature": 0.570, "Wind": 0.019}, abs=0.0011
    )
    for figure in ("= 0.940", "= 0.985", "= 0.592", "= 0.811", "IF Outlook is Sunny AND Humidity is High THEN No"):
        assert figure in text_of(key)
    assert len(steps) == 8 and "Prune it" not in key and "Tie" not in text_of(key)


def test_the_worksheet_has_the_table_and_no_answer():
    text = text_of(sheet("worksheet", sample("tennis")))
    assert "1 Sunny Hot High Weak No" in text and "14 Rain Mild High Strong No" in text
    assert "Which does the root test?" in text and not re.search(r"0\.\d|THEN (Yes|No)|Step 1", text)


@examples(40)
@given(cases(24), growths)
def test_every_step_has_the_oracles_candidates_and_ties(case, options):
    key = sheet("solution", case.dataset, **options)
    stated = re.search(r"Stop at depth (\d+)", key)
    id3 = case.id3(**options, max_depth=stated and int(stated[1]))
    for (text, found), (node, rows, _) in zip(steps_of(key), walk(id3.grow(), case.train), strict=True):
        if not node.branches:
            assert not found and re.search(rf"A leaf, (class = )?{node.label},", text)
            continue
        splits = id3.candidates(rows)
        due = {case.names[split.conditions[0].column]: id3.score(split) for split in splits}
        assert {test.split()[0]: score for test, _, score in found} == pytest.approx(due, abs=0.00051)
        assert found[0][0].split()[0] == case.names[node.branches[0][0].column]
        best = {case.names[split.conditions[0].column] for split in id3.best(splits)}
        assert {test.split()[0] for test, remark, _ in found if "tied" in remark} == (best if len(best) > 1 else set())


def reduced_errors(node, rows):
    """Prunes in place, and yields whether each fork was cut, from the bottom up."""
    for condition, child in node.branches:
        yield from reduced_errors(child, [row for row in rows if condition.holds(row)])
    if node.branches:
        is_cut = sum(row[-1] == node.label for row in rows) >= oracle.correct(node, rows)
        node.branches = [] if is_cut else node.branches
        yield is_cut


@pytest.mark.parametrize("seed", range(15))
def test_the_pruning_decisions_are_the_oracles(seed):
    case = random_case(seed, rows=20)
    key = sheet("solution", case.dataset)
    stated = re.search(r"Stop at depth (\d+)", key)
    tree = case.id3(max_depth=stated and int(stated[1])).grow()
    due = ["cut" if is_cut else "kept" for is_cut in reduced_errors(tree, case.validation)]
    assert re.findall(r"It is <b>(cut|kept)</b>", key) == due != []
    assert key.partition("The pruned tree")[2].count("<li>") == oracle.leaves(tree)


def test_a_large_tree_stops_at_a_stated_depth():
    for kind in ("worksheet", "solution"):
        text = text_of(sheet(kind, sample("exam")))
        assert "Stop at depth 3," in text and "125 leaves, too many for paper" in text and "first 300 of 600" in text
    assert len(steps_of(sheet("solution", sample("exam")))) == 15


def test_gain_ratio_states_the_mean_that_rules_tests_out():
    assert "0.156, of those whose gain reaches the mean of 0.119." in sheet(
        "solution", sample("tennis"), heuristic="gain-ratio"
    )


def test_only_a_method_that_can_run_is_asked_for():
    late, alone = sample("late"), sample("tennis")
    assert "reduced-error pruning" in text_of(sheet("worksheet", late))
    assert "Validation rows" not in sheet("worksheet", late, pruning="none")
    assert "U = 1 − 0.25^(1/N)" in text_of(sheet("worksheet", alone, pruning="pessimistic"))
    assert "Prune it" not in sheet("worksheet", alone, pruning="size")
    with pytest.raises(TreevizError, match="greedy"):
        sheet("worksheet", alone, heuristic="optimal")


@pytest.mark.parametrize("kind", ["worksheet", "solution"])
@pytest.mark.parametrize("name", ["late", "penguins", "exam", "markup", "wide"])
def test_it_fits_the_paper_and_keeps_names_as_text(page, kind, name):
    case = replace(random_case(2), names=("<script>throw 1</script>", "<img src=//example.invalid/x>", "W" * 90, "d"))
    page.set_viewport_size({"width": 680, "height": 900})  # A4 less its margins, which is narrower than Letter
    page.emulate_media(media="print")
    wide = Case([[f"unacceptable {row % 2}"] * 10 + [row * 1.125] * 10 + [row % 3] for row in range(9)], range(10, 20))
    page.set_content(sheet(kind, sample(name) if name in SAMPLES else {"markup": case, "wide": wide}[name].dataset))
    assert page.evaluate("document.documentElement.scrollWidth") <= 680
    assert page.locator("script, img").count() == 0
    assert (
        page.evaluate("Math.max(...[...document.querySelectorAll('section')].map((each) => each.offsetHeight))") < 940
    )
