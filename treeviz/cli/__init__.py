"""The `treeviz` command."""

from collections.abc import Sequence
from importlib import import_module

from treeviz.cli.arguments import parser
from treeviz.cli.terminal import collecting_seldom, guarded

_IN_OWN_MODULE = ("check", "sweep")


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: _dispatch(arguments))


def _dispatch(arguments: Sequence[str] | None) -> int:
    given = parser().parse_args(arguments)
    # A command is imported only now, so that --help answers at once.
    if given.command is None:
        from treeviz.cli.serve import serve

        return serve(given)
    with collecting_seldom():
        module = import_module(f"treeviz.cli.{given.command if given.command in _IN_OWN_MODULE else 'commands'}")
        return getattr(module, given.command)(given)
