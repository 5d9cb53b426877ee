"""A figure that is labelled with a seed is what that seed gives."""

import io
import json
import pickle
from contextlib import redirect_stderr, redirect_stdout

import numpy as np
import pytest

import treeviz
from tests.cases import sample
from treeviz.analysis import trials
from treeviz.analysis.trials import mean_gains, seed_trees, spread_over_seeds
from treeviz.cli import main
from treeviz.data.load import load
from treeviz.data.source import Source
from treeviz.experiment import grow_on
from treeviz.settings import Settings

SEEDS, L, K = 6, 20, 3
SETTINGS = Settings(heuristic="gain-ratio", hold_out=25, seed=17)


def printed_by(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        assert main([*map(str, arguments), "--heuristic=gain-ratio", "--hold-out=25", f"-L{L}", f"-K{K}"]) == 0
    return json.loads(out.getvalue())


@pytest.fixture(
    params=[["train"], ["train", "validation"], ["train", "test"], ["train", "validation", "test"]], ids=str
)
def files(request):
    folder = request.config.rootpath / "sample_data"
    return {name: folder / f"{name.replace('train', 'training')}_set.csv" for name in request.param}


def options(files):
    return [files["train"], *(f"--{name}={path}" for name, path in files.items() if name != "train")]


def test_each_seed_is_what_the_command_line_gives(files):
    trees = seed_trees(load(**{name: Source.open(path) for name, path in files.items()}), SETTINGS, SEEDS)
    spread, gains = spread_over_seeds(trees, L, K), []
    assert spread.seeds == tuple(range(SEEDS))
    for seed in spread.seeds:
        printed = printed_by("run", *options(files), "--json", f"--seed={seed}")
        rows, [result] = printed["data"]["rows"], printed["results"]
        full, pruned = result["full"], result["pruned"]
        for name in ("validation", "test"):
            assert spread.rows[name] == rows[name]
            assert spread.before[name][seed] == full["correct"][name] / rows[name]
            assert spread.after[name][seed] == pruned["correct"][name] / rows[name]
        assert spread.was_cut[seed] == (pruned["leaves"] < full["leaves"])
        gains.append((pruned["correct"]["validation"] - full["correct"]["validation"]) / rows["validation"])
    assert mean_gains(trees, [L], [K]).item() == pytest.approx(np.mean(gains)) != 0


def test_so_are_a_sweep_and_a_tree_that_python_prunes(files):
    [result] = printed_by("run", *options(files), "--json", "--print", "--seed=3")["results"]
    [row] = printed_by("sweep", *options(files), "--json", "--seed=3")
    assert (row["leaves before"], row["leaves after"]) == (result["full"]["leaves"], result["pruned"]["leaves"])
    tree = treeviz.grow(treeviz.load(**files, hold_out=25, seed=3), "gain-ratio")
    assert str(treeviz.prune(tree, L=L, K=K)) == result["pruned"]["printed"]


@pytest.mark.parametrize(("name", "growths"), [("exam", 1), ("penguins", SEEDS)])
def test_seeds_share_a_tree_unless_rows_are_held_out_and_keep_no_rows(name, growths, monkeypatch):
    calls = []
    monkeypatch.setattr(trials, "grow_on", lambda *arguments: calls.append(1) or grow_on(*arguments))
    trees = seed_trees(sample(name), Settings(), SEEDS)
    assert (len(trees), len(calls)) == (SEEDS, growths)
    assert b"treeviz.data" not in pickle.dumps(trees)


def test_seeds_need_validation_rows():
    with pytest.raises(treeviz.TreevizError, match="needs validation rows"):
        seed_trees(sample("penguins"), Settings(hold_out=0))
