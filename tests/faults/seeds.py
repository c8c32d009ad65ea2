"""Good inputs for the fuzzers to start from, and ways to spoil them."""

import base64
import contextlib
from pathlib import Path

from tests.games.frigates.duels import battle, play_out, position, ship
from tests.support.wire import IRONCLAD, RAIDER

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
SHIP = {"square": "C4", "heading": "N", "armour": 3, "disabled": False, "build": IRONCLAD}
BOARDS = [
    {"rows": 8, "cols": 9, "density": 0.5, "seed": 7, "rule": "B36/S23", "edges": "wrap"},
    {"pattern": GLIDER, "rows": 9, "cols": 9},
    {"file": base64.b64encode(GLIDER.encode()).decode()},
    {"library": "glider"},
]
OPTIONS = [
    *BOARDS,
    {"rules": "single-shot", "opponent": "cadet", "quiet_turns": 5, "clock": {"seconds": 60, "increment": 2}},
    {
        "opponent": "admiral",
        "position": {"ships": {"west": SHIP, "east": SHIP | {"square": "J6"}}, "to_move": "west"},
    },
    {"mode": "crazy", "difficulty": "hard", "language": "en", "category": "animals"},
    {"mode": "bonus", "words": ["año", "pingüino"], "party": "together", "rounds": 3, "turn_seconds": 9},
    {"words": "uno\ndos", "party": "solo"},
    {"party": "setter"},
]
MOVES = [
    {"build": RAIDER},
    {"turn": 1, "orders": ["forward", "left", "right", "hold"]},
    {"turn": 1, "orders": ["fire"]},
    {"draw": True},
    {"run": 2.5, "turns": 10},
    {"pause": True},
    {"reset": True},
    {"step": -3},
    {"goto": 12},
    {"rule": "B36/S23"},
    {"draw": {"alive": [[0, 1], [2, 3]], "dead": [[4, 4]]}},
    *({"load": board} for board in BOARDS),
    {"guess": "ñ"},
    {"word": "l'été d'or"},
    {"spend": "reveal"},
]
MESSAGES = [
    {"type": "hello", "token": "t", "password": "p"},
    {"type": "ping", "later": [[[[{"a": [[[[[[[[[[1]]]]]]]]]]}]]]]},
    {"type": "chat", "id": "a", "text": "¡hola!"},
    {"type": "guard", "id": "a", "locked": True, "password": ""},
    {"type": "remove", "id": "a", "who": "w"},
    {"type": "configure", "id": "a", "shared": True, "chat": False},
    {"type": "rematch", "id": "a", "wanted": False},
    *({"type": kind, "id": "a", "seat": "west"} for kind in ("sit", "open_seat")),
    *({"type": kind, "id": "a"} for kind in ("stand", "resign", "start", "claim")),
    *({"type": "move", "id": "a", "move": move} for move in MOVES),
]
ODD_TEXTS = [
    "",
    " ",
    "\0",
    "{x}",
    "²",
    "٣",
    "İ",
    "ß",
    "\u0301",
    "\u2028",
    "\ufeff",
    "-1",
    "1e999",
    "9" * 5000,
]
ODD_NUMBERS = [0, -1, 1, 255, 257, 2**31, 2**40, 2**63, -(2**63), 2**64 - 1, 1e308, 5e-324, float("nan")]
ODD_VALUES = [None, True, [], {}, [[]], *ODD_TEXTS, *ODD_NUMBERS]


def life_files():
    folder = Path(__file__).parents[1] / "games/life/files"
    macrocell = b"[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n"
    return [macrocell, *(file.read_bytes()[:4096] for file in sorted(folder.iterdir()))]


def word_lists():
    text = 'sep=;\r\n# animales\r\nÑandú\r\n"oso pardo";\r\nl’été\r\npingüino # ave\r\n'
    return [text.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")]


def records():
    tables = [
        play_out(battle("6/3/2/4", "3/2/3/2", quiet_turns=5), "cadet", "cadet"),
        battle("6/1/4/4", "3/7/3/2", rules="single-shot", clock={"seconds": 300, "increment": 5}),
        position(ship("6/3/2/4", "C4", "N"), ship("3/7/3/2", "E4", "S", 2)),
    ]
    texts = [table.record(west="Ana", east="Íñigo") for table in tables]
    texts += [texts[1] + "Result: draw (agreed)\n1. FFL\n2) east -\n", texts[2] + "1. west X\n"]
    return [*(text.encode() for text in texts), texts[0].encode("utf-16")]


def settings_files():
    return [
        b'host = "127.0.0.1"\nport = 8715\nmdns = false\npublic-url = "https://example.org/play"\n',
        b'trusted_proxies = ["10.0.0.0/8", "::1"]\nallowed_origins = "https://example.org"\n',
        b'life_cpu = 0.5\nkeep_finished = 30\nmax_nesting = "16"\nlog_format = "json" # or text\n',
        b"data = '~/games'\nkeep_guests = 2026-01-01T10:00:00Z\nchat = {on = [[1]]}\n[words]\n",
    ]


def spoil(data, chance, structure):
    """One value swapped for an odd one, or else one piece of the bytes swapped, repeated or dropped."""
    if structure and chance.random() < 0.7:
        with contextlib.suppress(ValueError, TypeError, OverflowError, RecursionError):
            spoilt = structure.dumps(_swap(structure.loads(data), chance))
            return spoilt.encode() if isinstance(spoilt, str) else spoilt
    start = chance.randrange(len(data) + 1)
    end = start + chance.choice([0, 1, 1, 2, 8])
    odd = str(chance.choice(ODD_TEXTS + ODD_NUMBERS)).encode()
    piece = chance.choice(
        [b"", odd, odd, chance.randbytes(1), data[start:end] * chance.choice([2, 30, 2000])]
    )
    return data[:start] + piece + data[end:]


def _swap(value, chance):
    if value and isinstance(value, dict | list) and chance.random() < 0.9:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _swap(value[key], chance)
        return value
    if isinstance(value, str) and chance.random() < 0.5:
        return spoil(value.encode(), chance, None).decode(errors="replace")
    return chance.choice(ODD_VALUES)
