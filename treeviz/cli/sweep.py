"""`treeviz sweep`."""

import json
from argparse import Namespace

from treeviz.analysis.pairs import COURSE_PAIRS, parse_pairs
from treeviz.analysis.trials import check_validation, sweep
from treeviz.cli.inputs import dataset_of, grown_on, settings_of
from treeviz.cli.terminal import say, say_csv, say_table, showing_progress
from treeviz.render.spreadsheet import records_csv


def main(given: Namespace) -> int:
    all_settings = settings_of(given)
    first = all_settings[0]
    pairs = [] if given.L is None and given.K is None else [(first.L, first.K)]
    if given.pairs or not pairs:
        pairs += parse_pairs(" ".join(given.pairs or [COURSE_PAIRS]))
    dataset = dataset_of(given, first)
    check_validation(dataset)
    trees = [grown_on(dataset, settings) for settings in all_settings]
    with showing_progress("Pruning"):
        table = sweep(trees, pairs, first.seed)
    if given.json:
        print(json.dumps(table, indent=2))
    elif given.csv:
        say_csv(records_csv(table))
    else:
        say(f"Accuracy in percent, before and after random pruning with seed {first.seed}.", "")
        say_table(table)
    return 0
