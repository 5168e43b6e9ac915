"""A document in passages that the sentence encoder can read whole."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from lexigraph.services.documents.model.cleaning import HAN, simplified
from lexigraph.services.documents.model.space import unit
from lexigraph.services.text.encoder import as_rows, shared_encoder
from lexigraph.services.text.matrices import Dense

_ROOM = 300  # letters, which make about 75 of the encoder's tokens
_HAN_WIDTH = 3  # a Chinese character is worth this many letters
_SENTENCE = regex.compile(r"(?s).+?(?:[。！？；][”’」』）]*|[.!?][\"”’»)]*\s|\n|$)")


def passages(text: str) -> Iterator[str]:
    """Runs of whole sentences, in order. Only a sentence too long by itself is cut."""
    passage, used = "", 0
    for piece, width in _pieces(text):
        if used + width > _ROOM and passage.strip():
            yield passage.strip()
            passage, used = "", 0
        passage, used = passage + piece, used + width
    if passage.strip():
        yield passage.strip()


def encode(texts: Sequence[str], cache: Path) -> Dense:
    """One row of unit length for each passage, the same in either Chinese script."""
    plain = [unicodedata.normalize("NFKC", simplified(text)) for text in texts]
    rows = unit(as_rows(shared_encoder(cache).start(plain)()).astype(float))
    rows[[not text for text in texts]] = 0
    return rows


def width(text: str) -> int:
    return len(text) + (_HAN_WIDTH - 1) * len(HAN.findall(text))


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    for match in _SENTENCE.finditer(text):
        sentence = match[0]
        size = width(sentence)
        if size <= _ROOM:
            yield sentence, size
            continue
        most = _ROOM // _HAN_WIDTH if size > len(sentence) else _ROOM
        for piece in regex.findall(rf"(?s).{{1,{most}}}(?<=[\s，、,]|$)|.{{1,{most}}}", sentence):
            yield piece, width(piece)
