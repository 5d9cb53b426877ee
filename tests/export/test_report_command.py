"""The command at the end of a report gives the report's trees."""

import html
import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from export_cases import NUMBER, QUOTED, TARGET, TICKED, awkward_frame

import treeviz
from treeviz.cli import main
from treeviz.data.load import load
from treeviz.data.options import Form, ReadOptions
from treeviz.data.samples import SAMPLES
from treeviz.data.source import Source
from treeviz.experiment import run
from treeviz.export.command import command_for
from treeviz.paths import APP
from treeviz.settings import Settings

PENGUINS = APP / "sample_data" / "penguins.csv"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report_of(model):
    model.save("report.html", report=True)
    return Path("report.html").read_text("utf-8")


def blocks(report, kind):
    found = re.findall(f'<pre class="{kind}"[^>]*>(.*?)</pre>', report, re.DOTALL)
    return [html.unescape(re.sub("</?span>", "", block)) for block in found]


def trees_from_command(report, capsys):
    command, *_ = blocks(report, "command")
    assert main(shlex.split(command)[1:]) == 0
    return [part.partition("\n")[2].strip() for part in capsys.readouterr().out.split("\n\n")[2:]]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.filterwarnings("ignore:The tree is left whole")
def test_samples(sample, capsys):
    files = [shutil.copy(APP / "sample_data" / name, ".") for name in SAMPLES[sample].files]
    report = report_of(treeviz.prune(treeviz.load(*files)))
    assert trees_from_command(report, capsys) == blocks(report, "tree") != []


def test_every_setting_and_choice_with_awkward_names(capsys):
    frame = awkward_frame(600, 0)
    frame[[TARGET, *frame.columns[:-1]]].assign(**{"-x": range(600)}).to_csv("-my rows.txt", sep="\t", index=False)
    form = {"separator": "\t", "header": True, "encoding": "utf-8", "decimal": ".", "skip": 0}
    columns = {"target": TARGET, "ignore": [TICKED, QUOTED], "keep": "-x", "numeric": NUMBER}
    data = treeviz.load("-my rows.txt", hold_out=30, seed=5, **form, **columns)
    full = treeviz.grow(data, "gain-ratio", branching="one-vs-rest", ties="last", max_depth=7, min_rows=4)
    report = report_of(treeviz.prune(full, L=300, K=3))
    assert trees_from_command(report, capsys) == blocks(report, "tree")


def test_a_dataframe_is_to_be_saved_first(capsys):
    frame = pd.read_csv(PENGUINS)
    report = report_of(treeviz.prune(frame, seed=3))
    frame.to_csv(re.search(r"Save the train DataFrame, without its index, as (\S+)\.<", report)[1], index=False)
    assert trees_from_command(report, capsys) == blocks(report, "tree")


def test_a_full_tree_too_large_to_draw_whole_is_folded_and_its_print_cut(monkeypatch):
    monkeypatch.setattr("treeviz.export.svg.MOST_NODES", 20)
    monkeypatch.setattr("treeviz.export.report.MOST_LINES", 20)
    full = treeviz.grow(PENGUINS)
    pruned, lines = treeviz.prune(full, "reduced-error"), str(full).splitlines()
    report = report_of(pruned)
    assert blocks(report, "tree") == ["\n".join(lines[:20]), str(pruned)]
    assert f"The first 20 of its {len(lines)} printed lines" in report


@pytest.mark.parametrize("change", [{"seed": 1}, {"validation": PENGUINS}])
def test_no_command_is_given_where_none_would_do(change):
    report = report_of(treeviz.prune(treeviz.grow(PENGUINS), **change))
    assert "No single command" in report
    assert not blocks(report, "command")


def test_files_of_one_name_or_of_different_forms_are_pointed_out():
    train, validation = Source("a.csv", b"x;y\n0;0\n1;1\n"), Source("a.csv", b"x,y\n0,0\n1,0\n")
    dataset = load(train, validation, None, ReadOptions(forms=(Form(separator=";"), Form(), Form())))
    command = command_for(run(dataset, Settings()))
    rename, resave = command.first
    assert "validation-rows.csv" in rename and "--validation validation-rows.csv" in command.line
    assert "--separator" in resave and "--separator" not in command.line
