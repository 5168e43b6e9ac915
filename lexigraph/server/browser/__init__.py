"""Lexigraph's guide and style sheet for Neo4j Browser. Both load when a user signs in."""

import hashlib
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

_GUIDE = Path(__file__).with_name("guide.html")
_STYLE = Path(__file__).with_name("style.json")
_SERVED_AS = "browser/lexigraph.html"


def commands_on_connection(origin: str) -> str:
    """The style is given inline: if it were fetched, its frame might land above the guide's."""
    style = json.dumps(json.loads(_STYLE.read_bytes()), separators=(",", ":"))
    return f"style {style}; play {origin}/{_SERVED_AS}"


def jar_with_guide(jars: Path) -> Path:
    """A copy of Browser's jar with the guide added, made once and shared by all homes.

    Neo4j serves no files but those of the first jar on its class path that has a `browser` folder.
    """
    original = max(jars.glob("neo4j-browser-*.jar"))
    digest = hashlib.sha256(_GUIDE.read_bytes()).hexdigest()[:12]
    jar = jars / "guide" / f"{original.stem}-{digest}.jar"
    if not jar.exists():
        jar.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=jar.parent) as folder:
            copy = shutil.copyfile(original, Path(folder) / jar.name)
            with zipfile.ZipFile(copy, "a", strict_timestamps=False) as archive:
                archive.write(_GUIDE, _SERVED_AS)
            copy.replace(jar)
    return jar
