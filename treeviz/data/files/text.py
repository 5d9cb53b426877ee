"""Bytes in any encoding, to UTF-8 with plain line ends."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

import chardet
import pyarrow as pa

from treeviz.data.options import CODE_PAGES
from treeviz.data.problems import DataError
from treeviz.data.source import Source
from treeviz.errors import Cure, Message
from treeviz.words import quoted

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BLOCK = 2**17


def to_utf8(source: Source, encoding: str | None, words: Sequence[str] = ()) -> tuple[bytes, str]:
    """The file's text, and the encoding that it was in. `words` are some, with accents, that it is likely to hold."""
    text = source.content
    is_chosen = bool(encoding)
    encoding = encoding or _likeliest_encoding(source, words)
    try:
        name = codecs.lookup(encoding).name
        if name in ("utf-8", "utf-8-sig"):
            pa.scalar(text, pa.large_binary()).cast(pa.large_string())  # only checks it, but quickly
        elif name != "ascii" or is_chosen:
            stream = io.TextIOWrapper(io.BytesIO(text), name)
            # In blocks, because one emoji makes a whole Python string four times as large.
            text = b"".join(block.encode() for block in iter(lambda: stream.read(_BLOCK), ""))
    except LookupError:
        raise DataError(f"{quoted(encoding)} is not an encoding.", Cure("try utf-8 or cp1252", "encoding")) from None
    except ValueError:
        cures = Cure("choose its encoding", "encoding"), Cure("save it as CSV UTF-8")
        raise DataError(f"{source.name} is not {encoding} text.", *cures) from None
    if b"\0" in text:
        raise _binary(source.name)
    for old, new in (codecs.BOM_UTF8, b""), (b"\r\n", b"\n"), (b"\r", b"\n"):
        text = text.replace(old, new) if old[:1] in text else text  # one byte is found far faster than several
    return text.removesuffix(b"\x1a"), name  # DOS ended files with Ctrl-Z


def _likeliest_encoding(source: Source, words: Sequence[str]) -> str:
    """Files saved alike are read alike: only the code pages that spell most of the expected words are candidates."""
    blocks = (source.content[start : start + _BLOCK] for start in range(0, len(source.content), _BLOCK))
    # One accented letter may lie anywhere, so the sample starts at the first block that has one.
    accented = [] if source.content.isascii() else list(islice(dropwhile(bytes.isascii, blocks), 3))
    sample = b"".join(accented) or source.content[:_BLOCK]
    spelled = {page: sum(word.encode(page, "xmlcharrefreplace") in sample for word in words) for page in CODE_PAGES}
    pages = [page for page in CODE_PAGES if spelled[page] == max(spelled.values())]
    guesses = chardet.detect_all(
        sample, max_bytes=2 * _BLOCK, include_encodings=[*_UNICODE, *pages], compat_names=False
    )
    best = max(guesses, key=lambda guess: (guess["confidence"], guess["encoding"] == "cp1252"))
    if best["encoding"] is None:
        raise _binary(source.name)
    return best["encoding"]


def _binary(name: str) -> DataError:
    cures = Cure("save the data as CSV or .xlsx"), Cure("if it is text, choose its encoding", "encoding")
    return DataError(f"{name} is a binary file, not a table.", *cures)


def encoding_notices(name: str, text: bytes, encoding: str, words: Sequence[str]) -> Iterator[Message]:
    """A code page is a guess, so the user gets a word to judge it by, unless it is a word that training has."""
    if encoding in CODE_PAGES and (found := re.search(rb"[\x80-\xff][\w\x80-\xff]{0,30}", text)):
        before = re.split(rb"\W", text[max(found.start() - 20, 0) : found.start()])[-1]
        word = (before + found[0]).decode(errors="ignore")
        if not any(word in known for known in words):
            cure = Cure("if that is misspelt, choose its encoding", "encoding")
            yield Message(f"{name} was read as {encoding} text, which gives {quoted(word)}.", (cure,))
