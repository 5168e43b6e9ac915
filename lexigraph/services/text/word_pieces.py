"""From a text to the numbers that an encoder takes."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexigraph.services.text.encoder_files import Model
from lexigraph.words import mend_unicode


class Tokenizer(NamedTuple):
    pieces: Callable[[str], list[int]]
    start: int
    end: int
    split: Callable[[str], list[str]] = str.split  # the pieces as text, where they are words

    def marked(self, pieces: list[int]) -> list[int]:
        return [self.start, *pieces, self.end]


def load_tokenizer(model: Model, folder: Path) -> Tokenizer:
    path = folder / model.tokenizer
    loaded = _word_piece(path) if path.suffix == ".json" else _sentence_piece(path)
    return loaded._replace(  # neither library takes half of a character
        pieces=lambda text: loaded.pieces(mend_unicode(text)),
        split=lambda text: loaded.split(mend_unicode(text)),
    )


def _sentence_piece(path: Path) -> Tokenizer:
    """The model numbers its pieces as XLM-R does: one higher, after three marks of its own."""
    from sentencepiece import SentencePieceProcessor

    encode = SentencePieceProcessor(model_proto=path.read_bytes()).encode
    start, end, unknown = 0, 2, 3
    return Tokenizer(
        lambda text: [n + 1 if n else unknown for n in encode(text)],
        start,
        end,
        lambda text: encode(text, out_type=str),
    )


def _word_piece(path: Path) -> Tokenizer:
    import tokenizers

    described = tokenizers.Tokenizer.from_str(path.read_text(encoding="utf-8"))
    described.padding = described.truncation = None
    compiled = described.compile()
    start, end = compiled.encode("").ids

    def pieces(text: str) -> list[int]:
        return compiled.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    return Tokenizer(pieces, start, end)
