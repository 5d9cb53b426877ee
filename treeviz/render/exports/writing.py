"""Write a file whole or not at all, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from treeviz.errors import TreevizError


def write_whole(path: Path, text: str, inputs: Iterable[Path] = ()) -> None:
    try:
        target = Path(os.path.realpath(path))
        if target.exists():
            if any(each.exists() and target.samefile(each) for each in inputs):
                raise TreevizError(f"{path} is one of the input files. Choose another name.")
            # Renaming would replace even these.
            if not (target.is_file() and os.access(target, os.W_OK)):
                raise TreevizError(f"{path} is read-only or not a file. Choose another name.")
        _replace(target, text.encode())
    except OSError as error:
        raise TreevizError(f"{path} cannot be written: {error.strerror}. Choose another name or folder.") from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
