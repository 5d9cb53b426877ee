"""Bytes in any encoding, to UTF-8 with plain line ends."""

from __future__ import annotations

import codecs
import io

import chardet

from treeviz.data.problems import DataError, quoted
from treeviz.data.source import Source
from treeviz.errors import Cure

# A small table is thin evidence, so rare code pages are not among the candidates.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "mac-roman"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)
_BLOCK = 2**22
_ASCII_SAMPLE = 200_000


def to_utf8(source: Source, encoding: str | None) -> tuple[bytes, str]:
    """The file's text, and the encoding that it was in."""
    content = source.content
    is_chosen = bool(encoding)
    encoding = encoding or _detect_encoding(source)
    try:
        is_utf8_already = encoding == "ascii" and not is_chosen
        text = content if is_utf8_already else _recoded(content, encoding)
    except LookupError:
        raise DataError(f"{quoted(encoding)} is not an encoding.", Cure("try utf-8 or cp1252", "encoding")) from None
    except ValueError:
        raise DataError(
            f"{source.name} is not {encoding} text.",
            Cure("choose its encoding", "encoding"),
            Cure("save it as CSV UTF-8"),
        ) from None
    if b"\0" in text:
        raise _binary(source.name)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.removesuffix(b"\x1a"), codecs.lookup(encoding).name  # DOS ended files with Ctrl-Z


def _detect_encoding(source: Source) -> str:
    # One accented letter may lie anywhere, but where there is none, the start says as much as the whole.
    length = _ASCII_SAMPLE if source.content.isascii() else len(source.content)
    guess = chardet.detect(source.content, max_bytes=length, include_encodings=_CANDIDATES, compat_names=False)
    if guess["encoding"] is None:
        raise _binary(source.name)
    return guess["encoding"]


def _recoded(content: bytes, encoding: str) -> bytes:
    """In blocks, because one emoji makes a whole Python string four times as large."""
    stream = io.TextIOWrapper(io.BytesIO(content), encoding)
    return b"".join(block.replace("\ufeff", "").encode() for block in iter(lambda: stream.read(_BLOCK), ""))


def _binary(name: str) -> DataError:
    return DataError(
        f"{name} is a binary file, not a table.",
        Cure("save the data as CSV or .xlsx"),
        Cure("if it is text, choose its encoding", "encoding"),
    )
