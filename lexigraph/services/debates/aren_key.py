"""The key that turns AREN's routes on, and opens nothing else."""

import hmac

from lexigraph.errors import InputError
from lexigraph.settings import Settings

PREFIX = "/aren"
_SECRET = "aren"


class ArenKey:
    """The routes are on while the home holds their key, so every worker sees a change at once."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._path = settings, settings.home / "secrets" / _SECRET

    def enable(self, url: str | None = None) -> dict[str, str]:
        """AREN's three settings, for a server at `url`. The key stays the same until `disable`."""
        root = (url or self._settings.public_url or "http://127.0.0.1:8000").rstrip("/")
        if not root.startswith(("http://", "https://")):
            raise InputError("--url must start with http:// or https://")
        start = f"{root}{PREFIX}/{self._settings.secret(_SECRET)}"
        return {f"url.{route}": f"{start}/{route}" for route in ("scalar", "theme", "idefix")}

    def disable(self) -> None:
        self._path.unlink(missing_ok=True)

    def opens(self, key: str) -> bool | None:
        """None while the routes are off."""
        try:
            kept = self._path.read_bytes().strip()
        except FileNotFoundError:
            return None
        return hmac.compare_digest(key.encode(errors="replace"), kept)
