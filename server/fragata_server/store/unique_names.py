"""Keeping players' names apart. While that is on, each name is stored with its skeleton."""

import unicodedata
from collections.abc import Sequence

from fragata_server.store.database import Database, Query, Script
from fragata_shared.invisible import drawn
from fragata_shared.refusal import Refusal

AT_ONCE = 1000
#: For each Latin letter, the digits, signs and Cyrillic and Greek letters that pass for it in either case.
_LOOKALIKES = {
    "a": "\u0430\u03b1\u0251",
    "b": "\u0432\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "g": "\u0261",
    "h": "\u043d\u04bb\u03b7",
    "i": "l1|\u0131\u01c0\u0456\u04cf\u03b9",
    "j": "\u0458",
    "k": "\u043a\u03ba",
    "m": "\u043c\u03bc",
    "n": "\u03bd",
    "o": "0\u043e\u03bf",
    "p": "\u0440\u03c1",
    "q": "\u051b",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "w": "\u051d",
    "x": "\u0445\u03c7",
    "y": "\u0443\u04af\u03c5",
    "z": "\u03b6",
}
#: Only the accents of those alphabets go: in other scripts, a mark makes another letter.
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_PLAIN = _ACCENTS | {ord(char): latin for latin, chars in _LOOKALIKES.items() for char in chars}


def skeleton(name: str) -> str:
    """What is the same in two names that could be taken for each other."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", drawn(name)).casefold())
    letters = folded.translate(_PLAIN)
    return "".join(char for char in letters if unicodedata.category(char)[0] not in "PZ") or letters


async def fill_in_skeletons(db: Database) -> None:
    """For the names that were chosen while this was off."""
    query, last = (
        f"SELECT id, name FROM players WHERE id > ? AND skeleton IS NULL ORDER BY id LIMIT {AT_ONCE}",
        "",
    )
    while rows := await db.read(query, last):
        update = "UPDATE players SET skeleton = ? WHERE id = ? AND name = ?"
        await db.write([(update, (skeleton(name), player, name)) for player, name in rows])
        last = rows[-1][0]


async def write_if_free(db: Database, player: str, name: str, queries: Sequence[Query]) -> None:
    """Run the queries that give a player this name, unless it looks like someone else's and not their own."""
    wanted, free = skeleton(name), False

    def script() -> Script:
        nonlocal free
        yield "UPDATE server SET id = id", ()  # a lock, so that two nodes take turns
        holders = yield "SELECT id FROM players WHERE skeleton = ?", (wanted,)
        free = not holders or (player,) in holders
        if free:
            for query in queries:  # noqa: UP028 - a list cannot be sent the rows
                yield query
            yield "UPDATE players SET skeleton = ? WHERE id = ?", (wanted, player)

    await db.write([script])
    if not free:
        message = "Someone here has that name, or one very like it: choose another."
        raise Refusal("bad_message", "name_taken", message)
