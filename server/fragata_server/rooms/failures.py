"""The ways in which a room, or what it stands on, does not do what was asked."""

from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


class Uncertain(Exception):
    """A write failed in a way that does not tell whether it reached the disk."""


class Conflict(Exception):
    """A write was not made because its key is taken, or its lease has passed."""


class RoomClosed(Exception):
    """The room left memory and closed its sockets. Resending the command settles what became of it."""


def unavailable() -> Refusal:
    return Refusal("unavailable", "unavailable", "The server cannot do that just now; try again shortly.")


def internal() -> Refusal:
    return Refusal("internal", "internal", "The server failed, and nothing changed.")


def no_token() -> Refusal:
    return Refusal("unauthorized", "no_token", "That needs a player's token.")


def not_owner() -> Refusal:
    return Refusal("unauthorized", "not_owner", "Only the room's owner can do that.")


def no_such_room(code: str) -> Refusal:
    return Refusal("not_found", "no_such_room", "There is no room with the code {code}.", code=excerpt(code))


def room_broken() -> Refusal:
    return Refusal("internal", "room_broken", "This server cannot open that room.")


def worker_failed() -> Refusal:
    message = "That needed more time or memory than this server allows, and nothing changed."
    return Refusal("internal", "worker_failed", message)


def id_reused() -> Refusal:
    return Refusal("id_reused", "id_reused", "That id belongs to another command.")


def over_limit(code: str, setting: str, retry_after: int) -> Refusal:
    message = "The server's limit {setting} has been reached: try again in {retry_after} s."
    return Refusal(code, "over_limit", message, setting=setting, retry_after=retry_after)


def engine_unusable(engine: str, flag: str, reason: str) -> Refusal:
    message = "Cannot use the {engine} named by --{flag}: {reason}."
    return Refusal("settings", "engine_unusable", message, engine=engine, flag=flag, reason=reason)
