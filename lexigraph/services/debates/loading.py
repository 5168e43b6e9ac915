"""Brings a debate into line with its file.

The file's rows replace those of the earlier file, and rows that it no longer has are deleted.
Contributions that were posted stay, and so does what the moderator hid or edited. Nothing is
written until the whole file has been read and encoded, and deletions come last, so a failure loses
nothing and a second run completes the first.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from lexigraph import limits, progress
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.reader import DebateFile
from lexigraph.services.debates.results import Changes
from lexigraph.services.debates.store import BATCH, DebateStore
from lexigraph.services.debates.stored import Draft, Entry, Ruling, State, text_digest
from lexigraph.services.debates.vectors import Vectors
from lexigraph.words import mend_unicode

_SUFFIXES = re.compile(r"(\.(csv|tsv|txt|json|jsonl|ndjson|xls[xmb]?|ods|gz|bz2|xz|zip))+$", re.I)

log = logging.getLogger(__name__)


def origin(file: DebateFile) -> str:
    return mend_unicode(str(Path(file.path).resolve()))


def file_stem(file: DebateFile) -> str:
    stem = _SUFFIXES.sub("", Path(origin(file)).name)
    return "".join(filter(str.isprintable, stem)).strip(" .") or "debate"


def default_name(store: DebateStore, file: DebateFile) -> str:
    """The file's name, numbered if another debate has it: every Polis export is `comments.csv`."""
    stem = file_stem(file)
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in names if not _is_another_debate(store, name, file))
    if name != stem:
        log.info("Another debate is named %r, so this one is %r; --name chooses", stem, name)
    return name


def _is_another_debate(store: DebateStore, name: str, file: DebateFile) -> bool:
    state = store.find(name)
    if state is None or state.file == origin(file):
        return False
    stored = {contribution.text for contribution in store.page(name, 1000).contributions}
    shared = stored.intersection(contribution.text for _, contribution in file.rows)
    return len(shared) < len(stored) / 2


def load(
    store: DebateStore, name: str, file: DebateFile, vectors: Vectors, lang_detected: bool
) -> Changes:
    before = store.find(name)
    from_file, posted = store.by_origin(name) if before else ({}, {})
    rulings = store.rulings(name) if before else {}
    entries = store.entries(before) if before else []
    is_moderated = before and (rulings or store.read("corrections", name=name))
    rows = file.contributions(posted, _kept_ids(file, from_file, rulings) if is_moderated else None)
    contributions = [rulings[row.id].on(row) if row.id in rulings else row for row in rows]
    lapsed = {row.id for row in rows if row.id in rulings and rulings[row.id].lapses_with(row)}
    limits.DEBATE.check(len(posted.keys() | {c.id for c in contributions}), "the debate")
    vectors.make((c.text for c in contributions if not c.hidden), entries)

    state = store.configure(
        name, vectors.lang, vectors.method, detected=lang_detected, file=origin(file)
    )
    store.origins.save(name, file.origin(contributions))
    positions = {entry.id: entry.position for entry in entries}
    drafts = [
        Draft(
            c,
            None if c.hidden else vectors.by_text[c.text],
            position,
            ruling={"edited_from": None} if c.id in lapsed else {},
        )
        for position, c in enumerate(contributions)
        if from_file.get(c.id) != c or positions.get(c.id) != position or c.id in lapsed
    ]
    _save(store, state, drafts)
    gone = sorted(from_file.keys() - {contribution.id for contribution in contributions})
    store.remove_contributions(state, gone)
    settled = {draft.contribution.id for draft in drafts}.union(gone)
    renew(store, state, [entry for entry in entries if entry.id not in settled], vectors)
    return _changes(contributions, from_file | posted, len(gone))


def renew(
    store: DebateStore, state: State, entries: Sequence[Entry], vectors: Vectors, all: bool = False
) -> None:
    """Store again the vectors that were made for another language, method or graph, or `all`."""
    current = None if all else (state.basis, state.graph_version)
    stale = [e for e in entries if not e.hidden and (e.basis, e.graph_version) != current]
    vectors.make((entry.text for entry in stale), entries)
    for start in range(0, len(stale), BATCH):
        batch = {e.id: (e.text, vectors.by_text[e.text]) for e in stale[start : start + BATCH]}
        store.save_vectors(state, batch)


def _kept_ids(
    file: DebateFile, stored: Mapping[str, Contribution], rulings: Mapping[str, Ruling]
) -> dict[int, str]:
    """By rank, the id under which each row without one is stored, found by its text.

    A rank changes when a row is added above it, and what the moderator did must follow the text.
    """
    given = {row.id for _, row in file.rows}
    ids: dict[str, list[str]] = defaultdict(list)
    for id in reversed([id for id in stored if id not in given]):
        edited_from = rulings[id].edited_from if id in rulings else None
        ids[edited_from or text_digest(stored[id].text)].append(id)
    matches = ((rank, ids[text_digest(row.text)]) for rank, row in file.rows if not row.id)
    return {rank: same.pop() for rank, same in matches if same}


def _save(store: DebateStore, state: State, drafts: Sequence[Draft]) -> None:
    with progress.step("Storing contributions", len(drafts)) as advance:
        for start in range(0, len(drafts), BATCH):
            batch = drafts[start : start + BATCH]
            store.save(state, batch, reordered=True)
            advance(len(batch))


def _changes(
    contributions: Sequence[Contribution], before: Mapping[str, Contribution], removed: int
) -> Changes:
    added = sum(contribution.id not in before for contribution in contributions)
    unchanged = sum(before.get(contribution.id) == contribution for contribution in contributions)
    updated = len(contributions) - added - unchanged
    return Changes(added, updated, unchanged, removed, total=len(before) + added - removed)
