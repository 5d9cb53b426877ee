"""`treeviz export`."""

from argparse import Namespace

from treeviz.cli.inputs import dataset_of, result_of, settings_of
from treeviz.cli.terminal import showing_progress, warn
from treeviz.errors import TreevizError
from treeviz.export import format_of, write_whole
from treeviz.words import leaves


def main(given: Namespace) -> int:
    file_format = format_of(given.output, given.report)
    settings, *others = settings_of(given)
    if others:
        raise TreevizError("A file holds one tree, so give --heuristic only once.")
    result = result_of(dataset_of(given, settings), settings)
    if result.note:
        warn(f"Note: {result.note}")
    tree = result.full if given.full else result.pruned
    inputs = filter(None, (given.train, given.validation, given.test))
    with showing_progress(f"Writing {given.output.name}"):
        write_whole(given.output, file_format.export(result, tree), inputs)
    warn(f"Saved {'the report' if given.report else f'a tree with {leaves(tree.leaves)}'} as {given.output}.")
    return 0
