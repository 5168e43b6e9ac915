"""One file as several debates: one for each value of a column, or for each column of text."""

import logging
from collections.abc import Sequence
from itertools import count

from lexigraph.errors import InputError
from lexigraph.services.debates import loading
from lexigraph.services.debates.contributions import check_debate_name
from lexigraph.services.debates.insights import parts
from lexigraph.services.debates.origins import Origin
from lexigraph.services.debates.reader import DebateFile
from lexigraph.services.debates.results import Analysis
from lexigraph.services.debates.service import Debates
from lexigraph.services.debates.store import DebateStore, no_debate
from lexigraph.services.text.service import Texts

_ENOUGH_TO_DETECT = 30  # texts; a smaller group takes the language of the whole file

log = logging.getLogger(__name__)


class Groups:
    def __init__(self, store: DebateStore, texts: Texts, debates: Debates) -> None:
        self._store, self._texts, self._debates = store, texts, debates
        self._origins = store.origins

    def analyse(
        self,
        files: Sequence[DebateFile],
        name: str | None,
        group_by: str | None,
        lang: str | None,
        method: str | None,
        themes: int | None,
    ) -> tuple[str, list[Analysis]]:
        """The name of the whole, and the analysis of each group."""
        name, named = self._name_each(files, name, group_by)
        found = [
            self._debates.analyse(
                file, each, None, lang or self._shared_lang(file, files), method, themes=themes
            )
            for each, file in named.items()
        ]
        self._remove_vanished(name, named)
        return name, found

    def origins_under(self, name: str) -> dict[str, Origin | None]:
        """A debate's own, or those of the groups of that name, in the file's order."""
        if self._store.find(name):
            return {name: self._origins.of(name)}
        found = {each: o for each in self._origins.parts(name) if (o := self._origins.of(each))}
        if not found:
            raise no_debate(name)
        return dict(
            sorted(found.items(), key=lambda entry: entry[1].part.place if entry[1].part else 0)
        )

    def _name_each(
        self, files: Sequence[DebateFile], name: str | None, group_by: str | None
    ) -> tuple[str, dict[str, DebateFile]]:
        name = self._free_name(files[0], name, group_by or "column")
        split = (
            parts.by_value(files[0], group_by, name) if group_by else parts.by_column(files, name)
        )
        named = dict(zip(parts.debate_names([f.part for f in split if f.part]), split, strict=True))
        ours = self._origins.parts(name)
        for each in named:
            check_debate_name(each)
            if each not in ours and (state := self._store.find(each)) and state.file:
                raise InputError(f"another debate is named {each!r}; give these another --name")
        return name, named

    def _free_name(self, file: DebateFile, given: str | None, column: str) -> str:
        """A name that is no debate's, nor that of another file's groups unless `given`."""
        if given and not self._store.find(given):
            return given
        stem = f"{given or loading.file_stem(file)} by {parts.name_safe(column)}"
        for number in count(1):
            name = stem if number == 1 else f"{stem}-{number}"
            is_ours = given or set(self._origins.parts(name).values()) <= {loading.origin(file)}
            if is_ours and not self._store.find(name):
                break
        return name

    def _shared_lang(self, part: DebateFile, files: Sequence[DebateFile]) -> str | None:
        if len(part.rows) >= _ENOUGH_TO_DETECT:
            return None
        samples = (file.rows[:: len(file.rows) // 200 + 1] for file in files)
        return self._texts.detect_language(c.text for sample in samples for _, c in sample)

    def _remove_vanished(self, name: str, named: dict[str, DebateFile]) -> None:
        """A group that the file no longer has loses its rows. What was posted to it stays."""
        for each in sorted(self._origins.parts(name).keys() - named.keys()):
            from_file, posted = self._store.by_origin(each)
            if posted:
                self._store.remove_contributions(self._store.state(each), list(from_file))
            else:
                self._debates.remove(each)
                log.info("Removed %s, which the file no longer has.", each)
