"""What a class hands in: files, folders and ZIP archives, as one text a file."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath

from treeviz.data.files.text import to_utf8
from treeviz.data.source import Source
from treeviz.errors import Cure, TreevizError, plainly
from treeviz.words import quoted

MOST_MEGABYTES = 5
MOST_ARCHIVE_MEGABYTES = 100
"""Both as it is, and unpacked."""
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ARCHIVE_BYTES = MOST_ARCHIVE_MEGABYTES * 2**20
MOST_FILES = 2_000

_LIMITS = f"the limit of {MOST_FILES:,} files and {MOST_ARCHIVE_MEGABYTES} MB"
_IN_PARTS = Cure("check the class in parts")
_ALONE = Cure("take the printed tree out of it, and check that")
_ZIP_AGAIN = Cure("zip the files again, with no password")

_REFUSED = b"\0refused\0"
"""A student's archive that cannot be unpacked is their trouble alone. It stands as a file of this, and the reason."""


def text_of(source: Source) -> str:
    if source.content.startswith(_REFUSED):
        raise TreevizError(source.content[len(_REFUSED) : 2_000].decode(errors="replace"))
    if is_archive(source.name) and source.content.startswith(b"PK"):
        raise TreevizError(f"{_base(source.name)} is an archive inside two others.", _ALONE)
    if len(source.content) > MOST_BYTES:
        raise TreevizError(f"A submission may be at most {MOST_MEGABYTES} MB.")
    try:
        # Most are plain ASCII, and guessing an encoding would take longer than judging the tree.
        is_plain = source.content.isascii() and b"\0" not in source.content
        text = to_utf8(source, "utf-8" if is_plain else None)[0].decode()
    except TreevizError:
        text = None
    if text is None or text.startswith(("%PDF-", "{\\rtf")):
        raise TreevizError(f"{_base(source.name)} is a binary file.", Cure("give the printed tree as plain text"))
    return text


def is_archive(name: str) -> bool:
    """By its name, since a Word file is a ZIP too."""
    return name.lower().endswith(".zip")


def unpacked(archive: Source) -> list[Source]:
    """An archive's files, named by their paths in it. A student's own archive in it is unpacked as a folder."""
    if len(archive.content) > MOST_ARCHIVE_BYTES:
        raise _too_large(archive.name, _IN_PARTS)
    room = _Room(MOST_FILES, MOST_ARCHIVE_BYTES)
    files = _members(archive, room, _IN_PARTS)
    inner: dict[Source, list[Source]] = {}
    # The smallest go first, so that one with a whole environment in it cannot take the others' room.
    for file in sorted(
        (each for each in files if is_archive(each.name) and not each.content.startswith(_REFUSED)), key=_bulk
    ):
        try:
            members = _members(replace(file, name=_base(file.name)), room, _ALONE)
            inner[file] = [replace(each, name=f"{file.name}/{each.name}") for each in members]
        except TreevizError as error:
            inner[file] = [_refused(file.name, error)]
    return told_apart(each for file in files for each in inner.get(file, [file]))


def _base(path: str) -> str:
    """A message stands beside its file's path, so it need not repeat the folders."""
    return path.rpartition("/")[2]


def _refused(name: str, error: TreevizError) -> Source:
    return Source(name, _REFUSED + error.message.worded(plainly).encode(errors="replace"))


@dataclass
class _Room:
    """What an archive may still unpack, with those inside it."""

    files: int
    size: int


def _too_large(name: str, cure: Cure) -> TreevizError:
    return TreevizError(f"{name} is larger than {MOST_ARCHIVE_MEGABYTES} MB, which is the limit.", cure)


def _too_many_files(name: str, cure: Cure = _IN_PARTS) -> TreevizError:
    return TreevizError(f"{name} has more than {MOST_FILES:,} files, which is the limit.", cure)


@contextmanager
def _opened(archive: Source) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(archive.content)) as opened:
            yield opened, [each for each in opened.infolist() if not each.is_dir() and not _is_hidden(_path(each))]
    except TreevizError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, IndexError):
        raise TreevizError(f"{archive.name} is damaged, or has a password.", _ZIP_AGAIN) from None


def _bulk(archive: Source) -> float:
    """The share of the limits that it would take."""
    try:
        with _opened(archive) as (_, members):
            return max(len(members) / MOST_FILES, sum(map(_needed, members)) / MOST_ARCHIVE_BYTES)
    except TreevizError:
        return 0


def _members(archive: Source, room: _Room, cure: Cure) -> list[Source]:
    with _opened(archive) as (opened, members):
        size = sum(map(_needed, members))
        if not members:
            raise TreevizError(f"{archive.name} holds no files.")
        if len(members) > MOST_FILES:
            raise _too_many_files(archive.name, cure)
        if size > MOST_ARCHIVE_BYTES:
            raise TreevizError(f"{archive.name} unpacks to over {MOST_ARCHIVE_MEGABYTES} MB, which is the limit.", cure)
        if len(members) > room.files or size > room.size:
            raise TreevizError(f"{archive.name} would take the class past {_LIMITS}.", cure)
        room.files -= len(members)
        room.size -= size
        files = []
        for member in sorted(members, key=_path):
            # Other methods cannot be stopped part way, so a small archive could fill the memory.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise TreevizError(f"{archive.name} packs {quoted(member.filename)} in an unusual way.", _ZIP_AGAIN)
            with opened.open(member) as stream:
                file = Source(_path(member), stream.read(_needed(member)))
            is_unread = member.file_size and not file.content
            files.append(_refused(file.name, _too_large(_base(file.name), _ALONE)) if is_unread else file)
        return files


def _path(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")


def _needed(member: zipfile.ZipInfo) -> int:
    """How much of a file to read. One byte past its limit is enough to refuse a text, and an archive needs none."""
    if is_archive(member.filename):
        return member.file_size if member.file_size <= MOST_ARCHIVE_BYTES else 0
    return min(member.file_size, MOST_BYTES + 1)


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
                # Two archives may hold the same paths, whether they come together or one after the other.
                files += [replace(file, name=f"{upload.name}/{file.name}") for file in unpacked(upload)]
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


def with_replacement(files: Sequence[Source], name: str, upload: Source) -> list[Source]:
    """An upload takes one file's place and its name, which says whose it is."""
    if is_archive(upload.name):
        new = [replace(file, name=f"{name}/{file.name}") for file in unpacked(upload)]
    else:
        new = [Source(name, upload.content[: MOST_BYTES + 1])]
    return with_corrections([each for file in files for each in (new if file.name == name else [file])], [])


def _fit(files: list[Source]) -> bool:
    return len(files) <= MOST_FILES and sum(len(file.content) for file in files) <= MOST_ARCHIVE_BYTES


def _too_much() -> TreevizError:
    return TreevizError(f"The upload was not added: it would pass {_LIMITS} in all.", _IN_PARTS)


def told_apart(files: Iterable[Source]) -> list[Source]:
    """Files that came together are never corrections of each other, so a repeated name gets a number."""
    named: dict[str, Source] = {}
    for file in files:
        name, copies = file.name, 1
        while name in named:
            copies += 1
            name = f"{file.name} ({copies})"
        named[name] = replace(file, name=name)
    return list(named.values())
