"""`treeviz predict`."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from treeviz.cli.inputs import form_of
from treeviz.cli.terminal import progress, say_csv
from treeviz.data.load import load_rows
from treeviz.data.source import Source
from treeviz.render.spreadsheet import predictions_csv
from treeviz.saved import from_json


def main(given: Namespace) -> int:
    with progress(f"Reading {given.rows.name}"):
        tree = from_json(Source.open(given.tree)).tree
        table, rows = load_rows(tree.schema, Source.open(given.rows), form_of(given))
    # On a terminal the rows themselves show how far it is.
    with nullcontext() if sys.stdout.isatty() else progress("Predicting"):
        for piece in predictions_csv(tree, table, rows, given.rules):
            say_csv(piece)
    return 0
