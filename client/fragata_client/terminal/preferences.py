"""What the terminal client remembers between runs."""

import getpass
from typing import Any, Literal

from msgspec import Struct, structs

from fragata_client.locales import LANGUAGES, system_language
from fragata_client.tokens import config_folder, save_file
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

FILE = "terminal.json"
NAME_LIMIT = 40
RECENT = 6
MOST_MUTED = 500


class Identity(Struct, frozen=True):
    #: None for this machine's own server.
    server: str | None
    name: str


class Attended(Struct, frozen=True):
    server: str | None
    name: str
    code: str


class Preferences(Struct, frozen=True):
    version: Literal[1] = 1
    name: str | None = None
    language: str | None = None
    #: The computer player that the user chose last.
    captain: str | None = None
    #: Whether to mark the squares that an enemy can hit.
    danger: bool = False
    #: Where, and as whom, the user has played lately: where to look for games to resume.
    recent: tuple[Identity, ...] = ()
    #: The ids of the players whose chat the user does not want to read, the latest first.
    muted: tuple[str, ...] = ()
    #: The unfinished tournament that the user last held or entered.
    tournament: Attended | None = None


def load() -> Preferences:
    try:
        return JSON.decode((config_folder() / FILE).read_bytes(), Preferences)
    except (OSError, Refusal):
        return Preferences()


def save(**changes: Any) -> None:
    # Read afresh: a second `fragata` may have written since this one started.
    save_file(config_folder() / FILE, JSON.encode(structs.replace(load(), **changes)).decode())


def remember(identity: Identity) -> None:
    save(recent=tuple(dict.fromkeys((identity, *load().recent)))[:RECENT])


def forget(identity: Identity) -> None:
    save(recent=tuple(each for each in load().recent if each != identity))


def mute(player: str) -> None:
    save(muted=(player, *load().muted)[:MOST_MUTED])


def last_server() -> str | None:
    return next((identity.server for identity in load().recent), None)


def language(asked: str | None) -> str:
    """The one asked for, or else the menu's, or else the system's."""
    chosen = asked or load().language
    return chosen if chosen and chosen in LANGUAGES else system_language()


def system_name() -> str:
    try:
        return plain(getpass.getuser())[:NAME_LIMIT]
    except (OSError, KeyError, ImportError):
        return ""
