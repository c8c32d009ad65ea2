"""Where the key for hashing addresses is kept: apart from the database, and so from its backups."""

import asyncio
import logging
import os
import secrets
from pathlib import Path

logger = logging.getLogger(__name__)


class GivenKey:
    def __init__(self, text: str) -> None:
        self.value = text.encode(errors="replace")

    async def keep(self) -> None:
        pass


class KeyFile:
    """Losing it only lets a removed person watch again without a name, so no fault here stops the server."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "address.key"
        try:
            self.value = self._file.read_bytes()
        except OSError:
            self.value = b""
        self._stored = bool(self.value)
        self.value = self.value or secrets.token_hex(32).encode()

    async def keep(self) -> None:
        if not self._stored:
            self._stored = True
            try:
                await asyncio.to_thread(self._write)
            except OSError as error:
                self._stored = False
                logger.warning("the address key cannot be saved", extra={"reason": error.strerror})

    def _write(self) -> None:
        with open(self._file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(self.value)
            file.flush()
            os.fsync(file.fileno())
