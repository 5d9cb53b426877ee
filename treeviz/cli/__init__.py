"""The `treeviz` command."""

from collections.abc import Sequence
from importlib import import_module

from treeviz.cli.arguments import parser
from treeviz.cli.terminal import guarded


def main(arguments: Sequence[str] | None = None) -> int:
    def dispatch() -> int:
        given = parser().parse_args(arguments)
        # Each command imports only what it needs, so that --help answers at once.
        return import_module(f"treeviz.cli.{given.command or 'serve'}").main(given)

    return guarded(dispatch)
