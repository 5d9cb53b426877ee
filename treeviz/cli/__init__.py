"""The `treeviz` command."""

from collections.abc import Sequence

from treeviz.cli.arguments import parser
from treeviz.cli.terminal import guarded


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str] | None) -> int:
    given = parser().parse_args(arguments)
    # A command is imported only now, so that --help answers at once.
    if given.command is None:
        from treeviz.cli.serve import serve

        return serve(given)
    if given.command == "check":
        from treeviz.cli.check import check

        return check(given)
    from treeviz.cli import commands

    return getattr(commands, given.command)(given)
