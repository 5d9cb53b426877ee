"""`treeviz sweep`."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import cache, partial

from treeviz.analysis import sweeps, trials
from treeviz.analysis.pairs import COURSE_PAIRS, parse_pairs
from treeviz.cli.commands import dataset_of, grown_on, settings_of
from treeviz.cli.terminal import say, say_csv, say_table, showing_progress, warn
from treeviz.errors import Cure, TreevizError
from treeviz.experiment import Grown, grow_on
from treeviz.learn.impurity import OPTIMAL
from treeviz.render.sentences import SOME_THRESHOLDS
from treeviz.render.spreadsheet import records_csv
from treeviz.settings import Settings

Table = Sequence[Mapping[str, object]]

_ABOUT = {
    "max-depth": "of unpruned trees, by their maximum depth",
    "min-rows": "of unpruned trees, by the fewest rows that a split needs",
    "leaves": "of the pruning of each size that does best on the training rows",
    "rows": f"of unpruned trees, by their training rows: the mean and range of {sweeps.SAMPLES} samples with seed {{}}",
}


def sweep(given: Namespace) -> int:
    all_settings = settings_of(given)
    first = all_settings[0]
    table = _over(given, all_settings) if given.over else _over_pairs(given, all_settings)
    if given.json:
        print(json.dumps(table, indent=2))
    elif given.csv:
        say_csv(records_csv(table))
    else:
        about = _ABOUT.get(given.over, "before and after random pruning with seed {}").format(first.seed)
        say(f"{'Balanced accuracy' if first.balanced else 'Accuracy'} in percent, {about}.", "")
        say_table(table)
    return 0


def _over(given: Namespace, all_settings: list[Settings]) -> Table:
    if given.pairs or given.L is not None or given.K is not None:
        raise TreevizError("--over does no random pruning, so it has no L or K.", Cure("give one or the other"))
    dataset = dataset_of(given, all_settings[0])
    found = []
    for settings in all_settings:
        grow = cache(partial(grow_on, dataset))
        with showing_progress(f"Growing with {settings.heuristic}"):
            found.append(sweeps.SWEEPS[given.over](dataset, settings.growth, settings.seed, grow))
        _note_search(grow(settings.growth))
    return sweeps.records(given.over, found)


def _over_pairs(given: Namespace, all_settings: list[Settings]) -> Table:
    first = all_settings[0]
    pairs = []
    if given.L is not None or given.K is not None:
        pairs.append((first.L, first.K))
    if given.pairs:
        pairs += parse_pairs(" ".join(given.pairs))
    dataset = dataset_of(given, first)
    trials.check_validation(dataset)
    trees = [grown_on(dataset, settings) for settings in all_settings]
    for grown in trees:
        _note_search(grown)
    with showing_progress("Pruning"):
        return trials.sweep(trees, pairs or parse_pairs(COURSE_PAIRS), first.seed)


def _note_search(grown: Grown) -> None:
    if grown.growth.heuristic == OPTIMAL:
        caveat = f" {SOME_THRESHOLDS}" * grown.tree.skips_thresholds
        warn(f"Note: The optimal tree is the one within depth {grown.growth.max_depth}.{caveat}")
