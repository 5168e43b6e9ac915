"""Which column of a debate's file holds what."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexigraph.errors import InputError
from lexigraph.tables import Row, Table, column_key


def _names(words: str) -> tuple[str, ...]:
    return tuple(words.split())


# In order of preference. Case, accents and punctuation do not count.
_SURE_TEXT = _names("comment-body body text texte txt 文本")
_LIKELY_TEXT = _names("""
    contribution contributions comment comments commentaire commentaires comment-text content
    contenu message messages statement statements argument arguments response responses answer
    answers réponse réponses opinion opinions avis votre-avis proposal proposals proposition
    propositions idea ideas idée idées description feedback verbatim verbatims texts textes
    内容 评论 意见""")
_TITLE = _names("title titre 标题")
_ID = _names("comment-id contribution-id id tid identifiant 编号")
_AUTHOR = _names("""
    author/name author auteur autrice author-id pseudonym pseudo username user participant
    student élève name nom prénom user-id 作者""")
_DATE = _names("created-at timestamp published-at created date datetime horodateur créé-le 时间")
_PARENT = _names("parent parent-id reply-to in-reply-to réponse-à commentable-id")
_STANCE = _names("stance alignment position side camp 立场")
_FOR = _names("agrees votes-for up-votes votes-pour votes supports likes soutiens")
_AGAINST = _names("disagrees votes-against down-votes votes-contre dislikes")

EXPECTED = (*_SURE_TEXT, *_LIKELY_TEXT, *_TITLE, *_ID, *_AUTHOR, *_DATE, *_STANCE)
_PROSE_WORDS = 3


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...]  # joined, in this order
    id: str | None
    author: str | None
    date: str | None
    parent: str | None
    parent_kind: str | None  # Decidim's parent is a comment, or else the debate itself
    stance: str | None
    votes_for: str | None
    votes_against: str | None
    moderated: str | None


def find_columns(
    table: Table, sample: Sequence[Row], wanted: Sequence[str], besides: Sequence[str] = ()
) -> Columns:
    """The columns `besides` are known to hold something else than the texts."""
    named = dict.fromkeys(column_named(table.columns, name, table.path) for name in wanted)
    text = tuple(named) or _text_columns(table, sample, besides)

    def find(names: Sequence[str]) -> str | None:
        found = (table.find(name) for name in names)
        return next((c for c in found if c and c not in text and _is_used(c, sample)), None)

    return Columns(
        text=text,
        id=find(_ID),
        author=find(_AUTHOR),
        date=find(_DATE),
        parent=find(_PARENT),
        parent_kind=table.find("commentable-type"),
        stance=find(_STANCE),
        votes_for=find(_FOR),
        votes_against=find(_AGAINST),
        moderated=table.find("moderated"),
    )


def find_column(columns: Sequence[str], *names: str) -> str | None:
    """The first of `names` that is a column's name, in any case, or its number."""
    table = Table("", tuple(columns), iter(()))
    for name in names:
        if column := table.find(name, f"column {name}"):
            return column
        if name.isdecimal() and 1 <= int(name[:9]) <= len(columns):
            return columns[int(name[:9]) - 1]
    return None


def column_named(columns: Sequence[str], name: str, place: str) -> str:
    if column := find_column(columns, name):
        return column
    raise InputError(f"{place}: no column {name[:80]!r}; it has {_listed(columns)}")


def _text_columns(table: Table, sample: Sequence[Row], besides: Sequence[str]) -> tuple[str, ...]:
    used = [
        column for column in table.columns if column not in besides and _is_used(column, sample)
    ]
    if bodies := _translations("body", used):
        return (*_translations("title", used), *bodies)
    title = table.find(*_TITLE)
    candidates = _candidates(table, used, sample)
    if len(candidates) == 2 and title in candidates:
        candidates.remove(title)
    if len(candidates) != 1:
        problem = "several columns hold text" if candidates else "no column seems to hold text"
        choices = _listed(candidates or table.columns)
        raise InputError(f"{table.path}: {problem}; choose with --column among {choices}")
    if title and title not in (*candidates, *besides) and _is_own_title(title, sample):
        return title, candidates[0]
    return (candidates[0],)


def _candidates(table: Table, used: Sequence[str], sample: Sequence[Row]) -> list[str]:
    if len(used) == 1:
        return list(used) if len(table.columns) == 1 or _words(used[0], sample) else []
    sure = table.find(*_SURE_TEXT)
    if sure in used and sure:
        twins = [c for c in used if column_key(c.removesuffix(" (2)")) == column_key(sure)]
        same = all(row.text(twin) == row.text(sure) for twin in twins for row in sample)
        return [sure] if same else twins
    others = {table.find(name) for name in (*_ID, *_AUTHOR, *_DATE, *_PARENT, *_STANCE)}
    words = {column: _words(column, sample) for column in used if column not in others}
    longest = max(words.values(), default=0)
    likely = {table.find(name) for name in _LIKELY_TEXT}
    prose = [c for c, count in words.items() if count >= max(_PROSE_WORDS, longest / 4)]
    prose = [c for c in prose if _is_varied(c, sample)] or prose
    if prose:
        terse = [c for c in words if c in likely and words[c] and _is_varied(c, sample)]
        return [column for column in prose if column in likely] or [*terse, *prose]
    worded = [column for column, count in words.items() if count > 0]
    return [column for column in worded if column in likely] or worded


def _translations(field: str, columns: Sequence[str]) -> list[str]:
    """Decidim's `body/fr`, `body/en`..., without its machine translations."""
    return [c for c in columns if c.lower().startswith(f"{field}/") and c.count("/") == 1]


def _is_own_title(column: str, sample: Sequence[Row]) -> bool:
    """A title that many rows share is the debate's or the thread's, not the contribution's."""
    return _words(column, sample) > 0 and _is_varied(column, sample)


def _is_used(column: str, sample: Sequence[Row]) -> bool:
    return any(row.text(column).strip() for row in sample)


def _is_varied(column: str, sample: Sequence[Row]) -> bool:
    cells = [cell for row in sample if (cell := row.text(column).strip())]
    return len(set(cells)) > len(cells) / 2


def _words(column: str, sample: Sequence[Row]) -> float:
    """The mean number of words in the filled cells; 0 for figures, dates and addresses."""
    cells = [cell for row in sample[:200] if (cell := row.text(column).strip()[:500])]
    worded = [c for c in cells if sum(map(str.isdigit, c)) < len(c) / 3 and "://" not in c[:9]]
    if len(worded) <= len(cells) / 2:
        return 0
    ideographs = sum("\u3040" <= letter <= "\u9fff" for cell in worded for letter in cell)
    return (sum(len(cell.split()) for cell in worded) + ideographs / 2) / len(worded)


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:80]) for column in columns[:30])
