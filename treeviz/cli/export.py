"""`treeviz export`."""

from argparse import Namespace

from treeviz.cli.inputs import dataset_of, grown_on, settings_of
from treeviz.cli.terminal import progress, warn
from treeviz.errors import TreevizError
from treeviz.experiment import prune
from treeviz.render.exports import format_of, write_whole
from treeviz.words import leaves


def main(given: Namespace) -> int:
    file_format = format_of(given.output, given.report)
    settings, *others = settings_of(given)
    if others:
        raise TreevizError("A file holds one tree, so give --heuristic only once.")
    result = prune(grown_on(dataset_of(given, settings), settings), settings)
    if result.note:
        warn(f"Note: {result.note}")
    tree = result.full if given.full else result.pruned
    with progress(f"Writing {given.output.name}"):
        write_whole(
            given.output, file_format.export(result, tree), filter(None, (given.train, given.validation, given.test))
        )
    warn(f"Saved {given.output}: {leaves(tree.leaves)}.")
    return 0
