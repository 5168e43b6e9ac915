"""A score taken apart, before it is put in a reader's terms."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Match(NamedTuple):
    """What a term of each text gave to the score, through one signal."""

    term: str
    other: str
    signal: str
    share: float


class Reasons(NamedTuple):
    parts: dict[str, float]
    matches: list[Match]

    def scaled(self, factor: float) -> "Reasons":
        return Reasons(
            {name: part * factor for name, part in self.parts.items()},
            [match._replace(share=match.share * factor) for match in self.matches],
        )

    def of_copies(self) -> "Reasons":
        """Copies score 1, even when they have no word to show for it."""
        total = sum(self.parts.values())
        return self.scaled(1 / total) if total > 1e-9 else Reasons({"identical": 1.0}, [])


def reasons_of(
    matches: Iterable[Match],
    signals: Sequence[str] = ("terms", "spelling", "network"),
    encoder: float | None = None,
) -> Reasons:
    reasons = Reasons(dict.fromkeys(signals, 0.0), list(matches))
    for match in reasons.matches:
        reasons.parts[match.signal] += match.share
    if encoder is not None:
        reasons.parts["encoder"] = encoder
    return reasons
