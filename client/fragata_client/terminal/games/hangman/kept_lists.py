"""The word lists that this user has made rooms with, the latest first."""

import contextlib
from typing import Any, Literal

from msgspec import Struct

from fragata_client.tokens import config_folder, save_file
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal

FILE = "word-lists.json"
MOST_LISTS, LARGEST = 30, 150_000


class KeptList(Struct, frozen=True):
    name: str
    count: int
    file: bytes
    #: The options that say how to read it.
    picks: dict[str, Any]
    sheet: str | None = None

    @property
    def title(self) -> str:
        return f"{self.name}: {self.sheet}" if self.sheet else self.name


class _Shelf(Struct, frozen=True):
    lists: list[KeptList]
    version: Literal[1] = 1


def load() -> dict[str, KeptList]:
    try:
        return {each.title: each for each in JSON.decode((config_folder() / FILE).read_bytes(), _Shelf).lists}
    except (OSError, Refusal):
        return {}


def _save(lists: list[KeptList]) -> None:
    save_file(config_folder() / FILE, JSON.encode(_Shelf(lists[:MOST_LISTS])).decode())


def keep(new: KeptList) -> None:
    """It replaces one of the same title."""
    if len(new.file) <= LARGEST:
        with contextlib.suppress(Refusal):  # a folder that cannot be written must not stop the lesson
            _save([new, *(each for each in load().values() if each.title != new.title)])


def forget(title: str) -> None:
    _save([each for each in load().values() if each.title != title])
