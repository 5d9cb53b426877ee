"""Opening saved trees: old, newer and damaged."""

import json
import random
from pathlib import Path

import pandas as pd
import pytest

import treeviz
from tests.server import SAMPLE_DATA
from treeviz.data.load import load_rows
from treeviz.data.source import Source
from treeviz.errors import TreevizError
from treeviz.export import FORMATS
from treeviz.export.saved import from_json, to_json
from treeviz.paths import APP
from treeviz.render.spreadsheet import predictions_csv

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "penguins_v1.json"
ODD_VALUES = [None, True, -1, 0, 1, 2, 7, 2**31, 10**400, 0.5, float("nan"), "", "x", "\ud800", [], [0], {}, {"a": 1}]


def opened(content):
    return from_json(Source("tree.json", content if isinstance(content, bytes) else json.dumps(content).encode()))


@pytest.fixture
def saved():
    return json.loads(VERSION_1.read_bytes())


def test_a_version_1_file_still_opens_and_predicts():
    model = treeviz.open_tree(VERSION_1)
    assert (model.settings.pruning, model.settings.branching) == ("reduced-error", "one-vs-rest")
    assert str(model).startswith("flipper_length_mm <= 207 :\n")
    assert model.leaves < model.tree.full.leaves
    birds = [(190, 38), (195, 50), (220, 47)]
    found = [model.predict({"flipper_length_mm": flipper, "bill_length_mm": bill})[0] for flipper, bill in birds]
    assert found == ["Adelie", "Chinstrap", "Gentoo"]


def test_a_version_1_tree_reads_rows_as_it_did_when_it_was_grown(tmp_path):
    """Its dates, #N/A, True and 1 were all categories, and a workbook's 15% was 0.15."""
    old, rows = VERSION_1.with_name("stalls_v1.json"), VERSION_1.with_name("stalls.xlsx")
    treeviz.open_tree(old).save(tmp_path / "again.json")
    before, after = (json.loads(file.read_bytes()) for file in (old, tmp_path / "again.json"))
    assert (before["version"], after["version"]) == (1, 2)
    assert (after["nodes"], after["settings"]) == (before["nodes"], before["settings"])
    for file in (old, tmp_path / "again.json"):
        assert str(treeviz.open_tree(file)).startswith("day = 2024-05-01 :\n| state = #N/A :\n| | open = 1 :\n")
        assert treeviz.open_tree(file).predict(rows) == pd.read_excel(rows)["busy"].tolist()


def test_a_newer_file_asks_for_an_upgrade(saved):
    with pytest.raises(TreevizError, match=r"tree\.json was saved by a newer treeviz.*Upgrade"):
        opened(saved | {"version": 3, "nodes": "in another form"})


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2", b"[]", b"{}", b"\xff\xfe\x00", b"[" * 10**5], ids=len)
def test_other_files_are_refused(content):
    with pytest.raises(TreevizError, match="not a whole tree saved by treeviz"):
        opened(content)


def test_a_file_cut_short_is_refused():
    content = VERSION_1.read_bytes().rstrip()
    for length in range(0, len(content), 37):
        with pytest.raises(TreevizError, match="not a whole tree"):
            opened(content[:length])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: saved["nodes"].pop(), "nodes do not match"),
        (lambda saved: saved["nodes"].reverse(), "out of order"),
        (lambda saved: saved["nodes"][0]["counts"].reverse(), "do not add up"),
        (lambda saved: saved["nodes"][0].update({"class": 1}), "majority"),
        (lambda saved: saved["nodes"][0].update(attribute=99), "out of range"),
        (lambda saved: saved["nodes"][0].update(threshold=True), "wrong type"),
        (lambda saved: saved["schema"]["columns"].pop(0), "do not match its columns"),
        (lambda saved: saved["settings"].pop("seed"), "setting is absent"),
        (lambda saved: saved["settings"].update(K=0), "K must be"),
    ],
)
def test_damage_is_named(saved, damage, cause):
    damage(saved)
    with pytest.raises(TreevizError, match=f"tree.json is damaged: .*{cause}"):
        opened(saved)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("version", [1, 2])
def test_a_mutated_file_is_refused_or_works(version):
    rng, content, refused, tries = random.Random(0), VERSION_1.read_bytes(), 0, 700
    if version == 2:
        content = to_json(opened(content).tree, opened(content).settings)
    rows = Source("rows.csv", b"\n".join((APP / "sample_data" / "penguins.csv").read_bytes().splitlines()[1:9]))
    for _ in range(tries):
        saved = json.loads(content)
        holder, key = rng.choice(list(places(saved)))
        if rng.random() < 0.2:
            del holder[key]
        else:
            holder[key] = rng.choice(ODD_VALUES)
        try:
            found = opened(saved)
            assert "".join(predictions_csv(found.tree, *load_rows(found.tree.schema, rows)[:2], with_rules=True))
            assert all(FORMATS[name].export_alone(found.tree, found.settings) for name in ("svg", "py", "md"))
        except TreevizError:
            refused += 1
    assert tries / 2 < refused < tries


def test_the_file_in_the_docs_opens():
    example = (APP / "docs" / "exports.md").read_text("utf-8").partition("```json")[2].partition("```")[0]
    assert str(opened(example.encode()).tree) == "wind <= 12.5 : yes\nwind > 12.5 : no"


def test_an_optimal_tree_still_owns_up_to_its_thresholds(tmp_path):
    treeviz.grow(SAMPLE_DATA / "penguins.csv", "optimal").save(tmp_path / "tree.json")
    treeviz.open_tree(tmp_path / "tree.json").save(tmp_path / "rules.md")
    assert "with optimal at depth 3 (some thresholds)" in (tmp_path / "rules.md").read_text()
