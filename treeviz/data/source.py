"""A file's name and bytes, from a disk, a pipe or an upload."""

import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from treeviz.data.problems import MAX_BYTES, MAX_MEGABYTES, USE_FEWER_ROWS, DataError
from treeviz.errors import Cure
from treeviz.lazy import cached_property


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        file = Path(path)
        try:
            if file.is_dir():
                raise DataError(f"{file} is a folder.", Cure("name a file inside it"))
            check_size(file.name, file.stat().st_size)
            with file.open("rb") as stream:
                # A pipe has no size until it is read.
                content = stream.read() if file.is_file() else stream.read(MAX_BYTES + 1)
        except FileNotFoundError:
            raise DataError(f"{file} does not exist.", Cure("check its name and folder")) from None
        except OSError as error:
            cure = Cure("check its name and permissions")
            raise DataError(f"{file} cannot be read: {error.strerror}.", cure) from None
        check_size(file.name, len(content))
        return cls(file.name, content)


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(f"{name} is larger than {MAX_MEGABYTES} MB, which is the limit.", USE_FEWER_ROWS)
