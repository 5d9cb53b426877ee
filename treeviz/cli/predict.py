"""`treeviz predict`."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from treeviz.cli.inputs import form_of
from treeviz.cli.terminal import say_csv, showing_progress
from treeviz.data.load import load_rows
from treeviz.data.source import Source
from treeviz.export.saved import from_json
from treeviz.render.spreadsheet import predictions_csv


def main(given: Namespace) -> int:
    with showing_progress(f"Reading {given.rows.name}"):
        tree = from_json(Source.open(given.tree)).tree
        table, rows = load_rows(tree.schema, Source.open(given.rows), form_of(given))
    # On a terminal the rows themselves show how far it is.
    with nullcontext() if sys.stdout.isatty() else showing_progress("Predicting"):
        for piece in predictions_csv(tree, table, rows, given.rules):
            say_csv(piece)
    return 0
