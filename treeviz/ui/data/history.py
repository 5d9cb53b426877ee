"""The data before and after each edit. It is the browser's, so it is still there after following a link."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from treeviz.ui.state import Link, State

MOST_UNDOS = 50


@dataclass(frozen=True)
class History:
    state: State

    @property
    def _changes(self) -> list[tuple[Link, Link]]:
        return [json.loads(change) for change in self.state.note("edits").value]

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around a change to the uploads, which it first brings on screen."""
        state, before = self.state, self.state.data_in_use
        state.show_uploads()
        before = state.data_in_use | before  # with any uploads that were waiting behind a sample
        yield
        changes = state.note("edits")
        first, *later = [*changes.value, json.dumps([before, state.data_in_use])]
        changes.set([first, *later[-MOST_UNDOS:]])  # the first knows the files from before any edit

    @property
    def can_undo(self) -> bool:
        """Not once the user has gone on to other data."""
        return any(after == self.state.data_in_use for _, after in self._changes[-1:])

    def undo(self) -> None:
        if self.can_undo:
            before, _ = self._changes[-1]
            self.state.note("edits").set(self.state.note("edits").value[:-1])
            self.state.return_to(before)

    @property
    def replaced(self) -> Link | None:
        """The user's own files, if an edited table stands in their place."""
        changes = self._changes
        edited = [after["train"] for _, after in changes]
        if self.state.data_in_use.get("train") not in edited:
            return None
        own = (before for before, _ in reversed(changes) if before["train"] not in edited)
        return next((before | {"data": ["uploads"]} for before in own if self.state.training_file(before)), None)
