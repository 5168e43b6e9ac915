"""The extra `parser`, which brings PyTorch."""

import json
import shlex
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from lexigraph.errors import UnavailableError


def require_extra() -> None:
    if not find_spec("torch"):
        origin = json.loads(distribution("lexigraph").read_text("direct_url.json") or "{}")
        command = shlex.join([sys.executable, "-m", "pip", "install", *requirement(origin)])
        raise UnavailableError(f"training a parser needs PyTorch: run `{command}`")


def requirement(origin: dict[str, Any]) -> list[str]:
    """Lexigraph is not on PyPI, so pip is sent back to where it found it (PEP 610)."""
    url = origin.get("url", "")
    if repository := origin.get("vcs_info"):
        return [f"lexigraph[parser] @ {repository['vcs']}+{url}"]
    path = url2pathname(urlsplit(url).path)
    if not url.startswith("file:") or not Path(path).exists():
        return ["PATH_OF_THE_CLONE[parser]"]
    is_editable = origin.get("dir_info", {}).get("editable", False)
    return [*["--editable"] * is_editable, f"{path}[parser]"]
