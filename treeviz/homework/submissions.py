"""What a class hands in: files, folders and ZIP archives, as one text a file."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from treeviz.data.files.text import to_utf8
from treeviz.data.problems import quoted
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError

MOST_MEGABYTES = 5
MOST_ARCHIVE_MEGABYTES = 100
"""Both as it is, and unpacked."""
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ARCHIVE_BYTES = MOST_ARCHIVE_MEGABYTES * 2**20
MOST_FILES = 2_000

_IN_PARTS = Cure("check the class in parts")
_ZIP_AGAIN = Cure("zip the files again, with no password")


def text_of(source: Source) -> str:
    if len(source.content) > MOST_BYTES:
        raise TreevizError(f"A submission may be at most {MOST_MEGABYTES} MB.")
    try:
        # Most are plain ASCII, and guessing an encoding would take longer than judging the tree.
        is_plain = source.content.isascii() and b"\0" not in source.content
        text = to_utf8(source, "utf-8" if is_plain else None)[0].decode()
    except TreevizError:
        text = None
    if text is None or text.startswith(("%PDF-", "{\\rtf")):
        raise TreevizError(f"{source.name} is a binary file.", Cure("give the printed tree as plain text"))
    return text


def is_archive(name: str) -> bool:
    """By its name, since a Word file is a ZIP too."""
    return name.lower().endswith(".zip")


def unpacked(archive: Source) -> list[Source]:
    """An archive's files, named by their paths in it. A student's own archive in it is unpacked as a folder."""
    if len(archive.content) > MOST_ARCHIVE_BYTES:
        raise TreevizError(f"{archive.name} is larger than {MOST_ARCHIVE_MEGABYTES} MB, which is the limit.", _IN_PARTS)
    room = _Room(archive.name, MOST_FILES, MOST_ARCHIVE_BYTES)
    files = []
    for file in _members(archive, room):
        try:
            inner = list(_members(file, room)) if is_archive(file.name) else []
        except _Damaged:
            inner = []  # it is one student's trouble, and is reported as their file
        files += [Source(f"{file.name}/{each.name}", each.content) for each in inner] or [file]
    if not files:
        raise TreevizError(f"{archive.name} holds no files.")
    return told_apart(files)


class _Damaged(TreevizError):
    """An archive that cannot be opened."""


@dataclass
class _Room:
    """What an archive may still unpack, with those inside it."""

    name: str
    files: int
    size: int

    def take(self, files: int, size: int) -> None:
        self.files -= files
        self.size -= size
        if self.files < 0:
            raise _too_many_files(self.name)
        if self.size < 0:
            raise TreevizError(
                f"{self.name} unpacks to over {MOST_ARCHIVE_MEGABYTES} MB, which is the limit.", _IN_PARTS
            )


def _too_many_files(name: str) -> TreevizError:
    return TreevizError(f"{name} has more than {MOST_FILES:,} files, which is the limit.", _IN_PARTS)


def _members(archive: Source, room: _Room) -> Iterator[Source]:
    try:
        with zipfile.ZipFile(io.BytesIO(archive.content)) as opened:
            members = [each for each in opened.infolist() if not each.is_dir() and not _is_hidden(_path(each))]
            room.take(len(members), sum(_needed(each.filename, each.file_size) for each in members))
            for member in sorted(members, key=_path):
                # Other methods cannot be stopped part way, so a small archive could fill the memory.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise _Damaged(f"{archive.name} packs {quoted(member.filename)} in an unusual way.", _ZIP_AGAIN)
                with opened.open(member) as stream:
                    yield Source(_path(member), stream.read(_needed(member.filename, member.file_size)))
    except TreevizError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, IndexError):
        raise _Damaged(f"{archive.name} is damaged, or has a password.", _ZIP_AGAIN) from None


def _path(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")


def _needed(name: str, size: int) -> int:
    """How much of a file to read. One byte past its limit is enough to refuse it."""
    return min(size, (MOST_ARCHIVE_BYTES if is_archive(name) else MOST_BYTES) + 1)


def _is_hidden(path: str) -> bool:
    """What a file manager or a tool left behind, and no student handed in."""
    parts = PurePosixPath(path).parts
    litter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    return any(part in litter or (part.startswith(".") and part != "..") for part in parts)


def files_in(folder: Path) -> list[Path]:
    """A folder's files at any depth, in order."""

    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not _is_hidden(name)]
            yield from (Path(parent, name) for name in names if not _is_hidden(name))

    files = sorted(filter(Path.is_file, islice(walk(), MOST_FILES + 1)))
    if len(files) > MOST_FILES:
        raise _too_many_files(str(folder))
    if not files:
        raise TreevizError(f"{folder} holds no files.")
    return files


def gathered(uploads: Sequence[Source]) -> tuple[list[Source], list[TreevizError]]:
    """The files in some uploads, and why any archive among them was refused."""
    files: list[Source] = []
    errors: list[TreevizError] = []
    for upload in uploads:
        try:
            if is_archive(upload.name):
                # The paths inside one archive tell its files apart, but two may hold the same paths.
                prefix = "" if len(uploads) == 1 else f"{upload.name}/"
                files += [Source(prefix + file.name, file.content) for file in unpacked(upload)]
            else:
                files.append(Source(upload.name, upload.content[: MOST_BYTES + 1]))
        except TreevizError as error:
            errors.append(error)
        if not _fit(files):
            return [], [*errors, _too_much()]
    return told_apart(files), errors


def with_corrections(earlier: Iterable[Source], later: Iterable[Source]) -> list[Source]:
    """A later file takes the place of an earlier one with its name."""
    files = list({file.name: file for file in (*earlier, *later)}.values())
    if not _fit(files):
        raise _too_much()
    return files


def _fit(files: list[Source]) -> bool:
    return len(files) <= MOST_FILES and sum(len(file.content) for file in files) <= MOST_ARCHIVE_BYTES


def _too_much() -> TreevizError:
    limits = f"{MOST_FILES:,} files and {MOST_ARCHIVE_MEGABYTES} MB"
    return TreevizError(f"The upload was not added: it would pass the limit of {limits} in all.", _IN_PARTS)


def told_apart(files: Iterable[Source]) -> list[Source]:
    """Files that came together are never corrections of each other, so a repeated name gets a number."""
    named: dict[str, Source] = {}
    for file in files:
        name, copies = file.name, 1
        while name in named:
            copies += 1
            name = f"{file.name} ({copies})"
        named[name] = Source(name, file.content)
    return list(named.values())
