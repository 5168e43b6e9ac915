"""A document's bytes as text, or a refusal where they would be misread."""

import re

import chardet
from ftfy.badness import badness

from lexigraph.errors import InputError
from lexigraph.files import InputFile

_LIKELY = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "gb18030", "big5hkscs", "cp1252", "mac-roman", "cp932", "euc-jis-2004", "cp949",
)  # fmt: skip
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_SAMPLE = 200_000
_LEAST_CONFIDENCE = 0.02  # chardet gives a right guess 0.04 or more, and noise under 0.01
_MOST_INVALID = 0.02


def decoded(file: InputFile, data: bytes, encoding: str | None) -> str:
    """A stray invalid byte reads as U+FFFD. Folders are mixed, so UTF-8 overrules `encoding`."""
    if encoding and _is_surely_utf8(data):
        encoding = "utf-8"
    codec = file.codec(encoding or _detected(file, data))
    try:
        text = data.decode(codec, errors="replace").removeprefix("\ufeff")
    except (LookupError, UnicodeError):  # Python has codecs that are not for text
        raise InputError(f"{codec!r} is not an encoding such as utf-8 or cp1252") from None
    if encoding and text.count("\ufffd") > max(3, _MOST_INVALID * len(text)):
        raise InputError(f"{file.path}: not {codec} text")
    if not encoding and codec in ("cp1252", "mac-roman") and badness(text[:_SAMPLE]) > 1:
        raise _in_doubt(file)
    return text


def _is_surely_utf8(data: bytes) -> bool:
    """Beyond ASCII, text in another encoding is all but never valid UTF-8."""
    return not data.isascii() and data.decode(errors="ignore").encode() == data


def _detected(file: InputFile, data: bytes) -> str:
    first = _BEYOND_ASCII.search(data)
    start = first.start() // _SAMPLE * _SAMPLE if first else 0  # ASCII says nothing
    sample = data[start : start + 2 * _SAMPLE].replace(b"\0" * 4, b"")  # nor does padding
    guess = chardet.detect(sample, max_bytes=2 * _SAMPLE, include_encodings=_LIKELY)
    if guess["encoding"] is None:
        raise InputError(f"{file.path}: not a text file")
    if guess["confidence"] < _LEAST_CONFIDENCE:
        raise _in_doubt(file)
    return guess["encoding"]


def _in_doubt(file: InputFile) -> InputError:
    advice = "give its --encoding, such as utf-8 or gbk"
    return InputError(f"{file.path}: invalid bytes, or an unusual encoding; {advice}")
