"""The switches of the paper's table 1. Light to import: the command line reads it at start-up."""

from dataclasses import dataclass

from lexigraph.errors import InputError

_LARGEST_K = 100


@dataclass(frozen=True)
class Stages:
    compounds: bool = True
    stop_words: bool = True
    lemmas: bool = True
    hypernyms: bool = True
    synonyms: bool = True
    associations: bool = True
    senses: bool = True
    context: bool = True
    attenuation: float = 0.8  # the paper's f: an added term's share of its word's weight
    k_synonyms: int = 10
    k: int = 3  # for hypernyms, associations, and senses when no context chooses among them

    def __post_init__(self) -> None:
        if not 0 <= self.attenuation <= 1:
            raise InputError("the attenuation must be between 0 and 1")
        if not all(0 <= k <= _LARGEST_K for k in (self.k, self.k_synonyms)):
            raise InputError(f"k and k_synonyms must be between 0 and {_LARGEST_K}")
