"""The tokens that this user holds, one file for each server and name."""

import contextlib
import hashlib
import json
import os
import tempfile
from pathlib import Path

import platformdirs

from fragata_client.address import is_loopback
from fragata_shared.refusal import Refusal


def config_folder() -> Path:
    return Path(os.environ.get("FRAGATA_CONFIG_DIR") or platformdirs.user_config_path("fragata", False))


def save_file(path: Path, text: str) -> None:
    """Write a file that only this user can read, whole or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    except OSError as error:
        message = "Cannot write to {folder}: {reason}."
        raise Refusal(
            "config", "config_unwritable", message, folder=str(path.parent), reason=str(error.strerror)
        ) from None


def _server_key(url: str, server_id: str) -> dict[str, str]:
    # The address is in the key so that no server can ask for another's token by claiming its id.
    # This machine's server is the exception: it takes whichever port is free.
    return {"server": "local" if is_loopback(url) else url, "id": server_id}


def saved_tokens(url: str, server_id: str) -> list[str]:
    """Those of every name on one server."""
    found = []
    for path in sorted((config_folder() / "tokens").glob("*.json")):
        with contextlib.suppress(OSError, ValueError, LookupError, AttributeError):
            saved = json.loads(path.read_bytes())
            if _server_key(url, server_id).items() <= saved.items():
                found.append(str(saved["token"]))
    return found


class TokenFile:
    def __init__(self, url: str, server_id: str, name: str, bot: str | None = None) -> None:
        """`bot` tells apart the bots of one name, from each other and from the person."""
        self._key = {**_server_key(url, server_id), "name": name}
        if bot is not None:
            self._key["bot"] = bot
        digest = hashlib.sha256(json.dumps(self._key).encode()).hexdigest()[:32]
        self._path = config_folder() / "tokens" / f"{digest}.json"

    def read(self) -> str | None:
        try:
            return str(json.loads(self._path.read_bytes())["token"])
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def remove(self) -> None:
        with contextlib.suppress(OSError):  # at worst, two names lead to one player
            self._path.unlink()

    def write(self, token: str) -> None:
        if earlier := self.read():  # another player of the same name: their only key must not be lost
            kept = self._path.with_suffix(f".{hashlib.sha256(earlier.encode()).hexdigest()[:8]}.old")
            save_file(kept, self._path.read_text(encoding="utf-8"))
        save_file(self._path, json.dumps({"version": 1, **self._key, "token": token}, indent=2))
