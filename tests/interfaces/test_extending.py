"""The recipes in docs/architecture.md, followed on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys

from command_line import ROOT

import treeviz

WITH_A_CHOICE = """
SIDE = Option("Side", "Has no effect on 100% of trees.", "a", {"a": "A", "b": "B"})
CHOOSY = Method("Choosy", "cuts nothing", lambda evidence, side: np.empty(0, int), {"side": SIDE})
"""
USE = """
import treeviz
from tests.interfaces.command_line import PENGUINS, output_of
from tests.ui.app import App

full = treeviz.grow(PENGUINS, "tsallis")
pruned = treeviz.prune(full, "small-forks", fewest=60)
assert 1 < pruned.leaves < full.leaves and pruned.tree.sizes[pruned.tree.forks].min() >= 60
flags = ["--heuristic", "tsallis", "--pruning", "small-forks", "--fewest", 60, "--print"]
assert str(pruned) in output_of("run", PENGUINS, *flags)
assert "100%" in output_of("run", "--help")

app = App(sample="penguins", heuristic="tsallis", pruning="small-forks").set("fewest", 60)
assert f"from {full.leaves} to {pruned.leaves} leaves" in app.reloaded().headline
assert app.set("pruning", "choosy").set("side", "b").link["side"] == "b"
treeviz.grow(PENGUINS).save("plain.json")
"""


def test_a_heuristic_and_a_pruning_method_reach_every_front_end(tmp_path):
    for name in ("treeviz", "pages", "sample_data", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "dashboard.py", tmp_path)
    heuristic, method = re.findall(r"```py\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.S)
    measure, entry = heuristic.split("\n\n")

    def edit(file, old, new):
        path = tmp_path / "treeviz" / file
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    edit("learn/impurity.py", "HEURISTICS = {", f"{measure}\nHEURISTICS = {{{entry}")
    (tmp_path / "treeviz/pruning/new.py").write_text(method + WITH_A_CHOICE)
    methods = 'from treeviz.pruning.new import *\nMETHODS = {"small-forks": SMALL_FORKS, "choosy": CHOOSY,'
    edit("pruning/__init__.py", "METHODS = {", methods)
    edit("settings.py", "    seed: int", '    fewest: int = 10\n    side: str = "a"\n    seed: int')

    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert treeviz.open_tree(tmp_path / "plain.json").leaves > 1
