"""Trees that are hard to export, each with rows that reach all its corners."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

import treeviz
from treeviz.api import GrownModel
from treeviz.export import FORMATS

LEVELS = 1_500
QUOTED, SLASHED, SCRIPT, TICKED, NUMBER = 'say "it\'s"', "C:\\new\\", "</script><b>x", "`a``b`\nline", "温度 <= &amp;"
TARGET = '</title>类别"""'
CLASSES = ["<=50K", "</script>", "是\\n", 'a "b"\n`c`']
VALUES = {
    QUOTED: ['"', "'''", "\\", "None", None],
    SLASHED: ["AA", "Aa", "aa"],
    SCRIPT: ["<!--<script>", "a AND b", "\\N", "晴，天", "x\ny"],
    TICKED: ["`", "1.50", "2", "*a*", "$5-$10", None],
}
OTHER_SPELLINGS = ["new", None, "?", " NONE ", "aA", "1.5", "2.0", "晴,天", "X  y", "２"]


@dataclass(frozen=True)
class Case:
    model: GrownModel
    probes: pd.DataFrame

    @property
    def rows(self):
        return self.probes.to_dict("records")

    @property
    def expected(self):
        return self.model.predict(self.probes)


def awkward_frame(rows, seed):
    rng = np.random.default_rng(seed)
    codes = {name: rng.integers(len(values), size=rows) for name, values in VALUES.items()}
    number = rng.normal(size=rows).round(2)
    labels = (codes[QUOTED] // 2 + (codes[SLASHED] == 1) + codes[SCRIPT] // 3 + codes[TICKED] // 4 + (number > 0)) % 4
    labels = np.where(rng.random(rows) < 0.1, rng.integers(4, size=rows), labels)
    number[(rng.random(rows) < 0.1) & (codes[SLASHED] == 0)] = np.nan
    columns = {name: [VALUES[name][code] for code in codes[name]] for name in VALUES}
    return pd.DataFrame(columns | {NUMBER: number, TARGET: [CLASSES[label] for label in labels]})


def _awkward(branching):
    data = treeviz.load(awkward_frame(500, 0), awkward_frame(300, 1), awkward_frame(100, 2))
    model = treeviz.prune(treeviz.grow(data, branching=branching), "reduced-error")
    probes, rng = awkward_frame(1_000, 3).drop(columns=TARGET), np.random.default_rng(4)
    for name in VALUES:
        chosen = rng.random(len(probes)) < 0.15
        probes.loc[chosen, name] = [OTHER_SPELLINGS[n] for n in rng.integers(len(OTHER_SPELLINGS), size=chosen.sum())]
    tree = model.tree
    thresholds = [tree.split(fork).threshold for fork in tree.forks if tree.attribute_name(fork) == NUMBER]
    probes.loc[:299, NUMBER] = rng.choice([*thresholds, np.nan], 300)
    return Case(model, probes)


def _deep():
    frame = pd.DataFrame({"x": np.arange(LEVELS + 11) / 2, "class": np.resize(["even", "odd"], LEVELS + 11)})
    # Validation rows that disagree at both ends, so that pruning takes a little away.
    validation = frame.assign(**{"class": frame["class"].where(frame.index.isin(range(5, LEVELS + 6)), "even")})
    model = treeviz.prune(treeviz.load(frame, validation, keep="x", hold_out=0), "reduced-error")
    return Case(model, pd.DataFrame({"x": [np.nan, -1, 1e9, *np.arange(0, LEVELS / 2 + 6, 1.75)]}))


def _one_leaf():
    return Case(treeviz.grow(awkward_frame(50, 0), max_depth=0), awkward_frame(5, 1))


def _only_gaps():
    """A fork whose only difference is between a known number and a missing one."""
    frame = pd.DataFrame({"x": [10.5, 10.5, 10.5, None, None], "class": list("aaabb")})
    return Case(treeviz.grow(frame), pd.DataFrame({"x": [3, 10.5, 99, None]}))


def _dates_and_digits():
    def frame(seed, digits):
        rng = np.random.default_rng(seed)
        seconds = np.datetime64("2024-05-01T00:00:00") + rng.integers(20 * 86_400, size=(2, 300))
        columns = {"day": seconds[0] if seed else seconds[0].astype("M8[D]"), "moment": seconds[1]}
        columns |= {"pets": rng.choice(digits, 300), "dry": rng.choice([1, 0, 2] if seed else [True, False], 300)}
        return pd.DataFrame(columns | {"area": rng.choice(["NA", "EU", "-"], 300), "y": rng.choice(["a", "b"], 300)})

    model = treeviz.grow(treeviz.load(frame(0, [0, 2, 5]), missing="-", hold_out=0))
    return Case(model, frame(1, [-3, 0, 1, 1.5, 3.5, 4, 60, np.nan]))


_MAKERS = {
    "multiway": lambda: _awkward("multiway"),
    "one-vs-rest": lambda: _awkward("one-vs-rest"),
    "deep": _deep,
    "one leaf": _one_leaf,
    "only gaps": _only_gaps,
}
NAMES = list(_MAKERS)
_MAKERS["dates and digits"] = _dates_and_digits


@cache
def case(name):
    return _MAKERS[name]()


@cache
def exported(name, file_format):
    model = case(name).model
    return FORMATS[file_format].export(model.result, model.tree)
