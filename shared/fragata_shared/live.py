"""The games that anyone may watch now. `docs/protocol.md` says how they are chosen."""

from fragata_shared.messages import Message, State


class Live(Message, tag="live"):
    #: As a watcher sees them, the best first.
    games: list[State]
