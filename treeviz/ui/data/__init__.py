"""Data: what did treeviz read, and what if the table were different?"""

from treeviz.ui.data import editor, reading
from treeviz.ui.screen import Screen
from treeviz.ui.widgets import choose_view

READING, EDITING = "What was read", "Edit the table"
VIEWS = {READING: reading.show, EDITING: editor.show}


def draw(screen: Screen) -> None:
    VIEWS[choose_view(screen, VIEWS)](screen)
