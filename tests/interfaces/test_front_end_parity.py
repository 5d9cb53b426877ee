"""The command line, plain Python and TreeClassifier give one tree."""

import json

import pandas as pd
import pytest
from command_line import IRIS, PENGUINS, TRAIN, output_of

import treeviz
from treeviz.settings import Settings, spelling

SETTINGS = [
    {},
    {"heuristic": "variance-impurity", "L": 30, "K": 3, "seed": 5, "hold_out": 30},
    {"heuristic": "gain-ratio", "pruning": "reduced-error", "branching": "one-vs-rest", "ties": "last"},
    {"pruning": "cost-complexity", "max_depth": 4, "min_rows": 9},
    {"pruning": "pessimistic", "hold_out": 0},
]


@pytest.mark.parametrize("has_validation", [True, False], ids=["given", "held out"])
@pytest.mark.parametrize("chosen", SETTINGS, ids=lambda chosen: "-".join(map(str, chosen.values())))
@pytest.mark.parametrize("file", [TRAIN, IRIS, PENGUINS], ids=lambda file: file.stem)
def test_one_tree(file, chosen, has_validation, tmp_path):
    settings, frame = Settings(**chosen), pd.read_csv(file)
    # With a test file the other two hold out only validation rows, as TreeClassifier does.
    frames = {"train": frame.drop(frame.index[::4]), "validation": frame[::4], "test": frame[:9]}
    if not has_validation:
        del frames["validation"]
    files = {name: tmp_path / f"{name}.csv" for name in frames}
    for name, rows in frames.items():
        rows.to_csv(files[name], index=False)

    options = [f"--{name}={path}" for name, path in files.items() if name != "train"]
    options += [f"{'-' if len(name) == 1 else '--'}{spelling(name)}={value}" for name, value in chosen.items()]
    printed = json.loads(output_of("run", files["train"], *options, "--json", "--print"))["results"][0]

    for tables in (files, frames):
        full = treeviz.grow(
            treeviz.load(**tables, hold_out=settings.hold_out, seed=settings.seed), **vars(settings.growth)
        )
        assert str(full) == printed["full"]["printed"]
        assert str(treeviz.prune(full, settings.pruning, L=settings.L, K=settings.K)) == printed["pruned"]["printed"]

    parts = [part for name, rows in frames.items() if name != "test" for part in (rows.iloc[:, :-1], rows.iloc[:, -1])]
    assert str(treeviz.TreeClassifier(**vars(settings)).fit(*parts).tree_) == printed["pruned"]["printed"]
