"""Getting the first screen ready while the browser is still loading its own code."""

import threading

FIRST_PAGE_SECONDS = 5

_is_ready = threading.Event()
_has_drawn = threading.Event()
_is_ready.set()  # unless `start` is called, there is nothing to wait for


def start() -> None:
    _is_ready.clear()
    threading.Thread(target=_warm_up, daemon=True).start()


def is_over() -> bool:
    return _is_ready.is_set()


def page() -> None:
    """The dashboard. Its modules take a second to import, so the server starts listening without them."""
    _is_ready.wait()
    from treeviz.ui import shell

    try:
        shell.run()
    finally:
        _has_drawn.set()


def _warm_up() -> None:
    try:
        from treeviz.ui import first_tree

        first_tree.prepare()
    finally:
        _is_ready.set()
    _has_drawn.wait(FIRST_PAGE_SECONDS)  # compiling would slow that page down
    first_tree.compile_growth()
