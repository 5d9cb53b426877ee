"""The one way that users' text enters HTML."""

import html
from collections.abc import Sequence

from treeviz.words import in_reading_order, one_line, shortened


def escaped(text: str) -> str:
    return html.escape(one_line(text))


def name(text: str, length: int = 60, among: Sequence[str] = ()) -> str:
    """A name inside a sentence. Isolating it keeps right-to-left script from moving its neighbours."""
    return f'<bdi title="{escaped(text)}">{html.escape(in_reading_order(shortened(text, length, among)))}</bdi>'
