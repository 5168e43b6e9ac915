"""The newest file of each relation that Lexigraph uses, from the JeuxDeMots download page."""

import logging
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from lexigraph import downloads, progress
from lexigraph.errors import InputError, UnavailableError
from lexigraph.importers.options import ReadOptions
from lexigraph.settings import Settings

# Associations, senses, domains, parts of speech, synonyms, hypernyms, antonyms, hyponyms, parts,
# wholes, lemmas, variants, strict synonyms, derivations and inhibitions.
RELATIONS = (0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 19, 71, 72, 99, 999)
_SITE = "https://www.jeuxdemots.org/JDM-LEXICALNET-FR"
_MIRROR = "LEXIGRAPH_JEUXDEMOTS_MIRROR"
_FILE_NAME = re.compile(r"(\d{8})-LEXICALNET-JEUXDEMOTS-R(\d{1,6})\.txt(\.zip)?(?![\w.])")

log = logging.getLogger(__name__)


class Release(NamedTuple):
    url: str
    path: Path
    to_fetch: int | None  # bytes; None if the site does not say


def download(settings: Settings, options: ReadOptions) -> list[Path]:
    if options.lang not in (None, "fr"):
        raise InputError("only the French JeuxDeMots can be downloaded; give the files to import")
    releases = newest(settings)
    if len(releases) < len(RELATIONS):
        log.warning("only %d of the %d relations are on offer", len(releases), len(RELATIONS))
    with downloads.locked(_folder(settings)):
        if missing := [release for release in releases if not release.path.exists()]:
            size = downloads.in_words(total_size(missing))
            log.info("Downloading %d files of JeuxDeMots (%s).", len(missing), size)
        for release in missing:
            _fetch(release)
        _delete_older(releases)
    return [release.path for release in releases]


def newest(settings: Settings) -> list[Release]:
    site, folder = (settings.jeuxdemots_mirror or _SITE).rstrip("/"), _folder(settings)
    with downloads.locked(folder):
        names = _newest_names(_listing(site, folder))
    paths = {f"{site}/{name}": folder / name for name in names.values()}
    return [
        Release(url, path, 0 if path.exists() else downloads.size(url))
        for url, path in paths.items()
    ]


def total_size(releases: list[Release]) -> int | None:
    sizes = [release.to_fetch for release in releases if release.to_fetch is not None]
    return sum(sizes) if len(sizes) == len(releases) else None


def _folder(settings: Settings) -> Path:
    return settings.cache / "downloads" / "jeuxdemots"


def _listing(site: str, folder: Path) -> str:
    """The page of downloads; without a network, the last one whose files are all here."""
    kept, fresh = folder / "listing.html", folder / "listing.new"
    fresh.with_name(f"{fresh.name}.part").unlink(missing_ok=True)  # it changes: never resume it
    try:
        downloads.download(f"{site}/", fresh, _MIRROR, what="the list of JeuxDeMots files")
        if not _newest_names(fresh.read_text("latin-1")):
            raise UnavailableError(f"the page of downloads lists no relation file; set {_MIRROR}")
        fresh.replace(kept)
    except UnavailableError as error:
        names = _newest_names(kept.read_text("latin-1")) if kept.exists() else {}
        if not names or not all((folder / name).exists() for name in names.values()):
            raise
        log.warning("%s. Using the files downloaded earlier.", error)
    return kept.read_text("latin-1")


def _newest_names(listing: str) -> dict[int, str]:
    found = sorted(_FILE_NAME.finditer(listing), key=lambda name: (_date(name[1]), name[0]))
    latest = {int(name[2]): name[0] for name in found}  # of one day, the zip comes last
    return {relation: latest[relation] for relation in RELATIONS if relation in latest}


def _date(digits: str) -> str:
    """As YYYYMMDD. Until 2022, names began with MMDDYYYY."""
    return digits if digits.startswith("20") else digits[4:] + digits[:4]


def _fetch(release: Release) -> None:
    path = release.path
    with progress.step(f"Downloading {path.name}", release.to_fetch) as advance:
        downloads.download(release.url, path, _MIRROR, advance)
    if path.suffix == ".zip" and not _is_sound(path):
        path.unlink()
        raise UnavailableError(f"{path.name} arrived damaged; run the command again")


def _is_sound(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError):
        return False


def _delete_older(releases: list[Release]) -> None:
    for release in releases:
        for path in release.path.parent.glob(f"*{release.path.name[8:].removesuffix('.zip')}*"):
            if path != release.path:
                path.unlink()
