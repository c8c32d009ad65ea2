"""Reading a record back, however it was pasted or edited."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

import msgspec

from fragata_game import History, Refusal, Tenure
from fragata_server.games.frigates.duel import (
    Began,
    Built,
    Duel,
    Ended,
    Event,
    Sailed,
    Setup,
    check_options,
    ending,
    evolve,
    start,
)
from fragata_server.games.frigates.record import FORMAT
from fragata_shared.decoding import decode_text
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, LETTERS, SEATS, Ship, sail
from fragata_shared.pasted import unwrapped
from fragata_shared.text import excerpt, plain

#: Room for the longest game that the rules allow, in UTF-16.
MAX_BYTES = 2_000_000

_NUMBER = r"([0-9.]+(?:e-[0-9]+)?)"
_START = (r"([a-j](?:10|[1-9])) ?([nesw]) ?([1-8])", "C4 N 3")
#: Each header's spelling, and an example of it.
_HEADERS = {
    "frigates record": (str(FORMAT), str(FORMAT)),
    "rules": (r"classic|single ?-? ?shot", "classic"),
    "quiet turns": (r"[0-9]{1,4}", "30"),
    "clock": (rf"{_NUMBER} ?\+ ?{_NUMBER}", "300+5"),
    "west": (".*", "Ana"),
    "east": (".*", "Ben"),
    "west build": (".*", "6/1/4/4"),
    "east build": (".*", "6/1/4/4"),
    "west start": _START,
    "east start": _START,
    "quiet start": (r"[0-9]{1,4}", "4"),
    "first": ("west|east", "west"),
    "result": (
        r"(west|east|draw) ?\( ?(sunk|disabled|stalemate|resigned|agreed|timeout|abandoned) ?\)",
        "west (sunk)",
    ),
}
_NAMES = {name.replace(" ", ""): name for name in _HEADERS}
_TURN = re.compile(r"([0-9]{1,9}) ?[.)]? ?(west|east)? ?:?(.*)")
_EARLIER = re.compile(r"# ?(west|east) until turn ([0-9]{1,9}) ?: ?(.+)", re.IGNORECASE | re.ASCII)
#: Past this many, such lines are only comments.
MOST_EARLIER = 100
_ORDERS = {letter.lower(): order for order, letter in LETTERS.items()}
#: The line's number and its value.
Headers = dict[str, tuple[int, re.Match[str]]]


def read(data: bytes) -> History[Event]:
    """The game in a record. A refusal that names a line has the reason as its `__cause__`."""
    if len(data) > MAX_BYTES:
        raise _refuse("record_large", "A record has at most {kilobytes} kB.", kilobytes=MAX_BYTES // 1000)
    headers: Headers = {}
    turns, earlier = [], list[tuple[int, str, str]]()
    for number, line in enumerate(decode_text(data).split("\n"), 1):
        text = unwrapped(plain(line), any_label=True).strip()
        if turn := _TURN.fullmatch(text.lower()):
            turns.append((number, turn))
        elif (note := _EARLIER.fullmatch(text)) and len(earlier) < MOST_EARLIER:
            earlier.append((int(note[2]), note[1].lower(), excerpt(note[3])))
        elif text and not text.startswith("#"):
            with _on_line(number):
                _add_header(headers, number, text)

    builds = {}
    for seat in SEATS:
        number, value = _required(headers, f"{seat} build")
        with _on_line(number):
            builds[seat] = Build.parse(value[0])
    first = _required(headers, "first")[1][0].lower()
    options = _options(headers, builds, first)
    events: list[Event] = [*(Built(seat, builds[seat]) for seat in SEATS), Began(first)]
    duel, tenures = reduce(evolve, events, start(options)), _tenures(earlier, len(events))
    for number, turn in turns:
        with _on_line(number):
            events.append(_sailed(duel, turn))
        duel = evolve(duel, events[-1])
    if end := ending(duel) or _declared(headers):
        events.append(end)
    names = {seat: excerpt(headers[seat][1][0]) for seat in SEATS if seat in headers and headers[seat][1][0]}
    return History(options, events, names, tenures)


def _tenures(earlier: list[tuple[int, str, str]], before_turns: int) -> list[Tenure]:
    """From the last turn, the seat and the name of each captain who gave way to another."""
    tenures, since = [], dict.fromkeys(SEATS, 0)
    for turn, seat, name in sorted(earlier):
        tenures.append(Tenure(seat, name, False, since[seat], before_turns + turn))
        since[seat] = before_turns + turn
    return tenures


def _refuse(cause: str, template: str, **details: str | int) -> Refusal:
    return Refusal("bad_message", cause, template, **details)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as reason:
        raise _refuse("record_line", "Line {line}: {reason}", line=number, reason=reason.message) from reason


def _bad_value(name: str, text: str) -> Refusal:
    message = "“{text}” is not valid here; write it like “{example}”."
    return _refuse("record_value", message, text=excerpt(text), example=_HEADERS[name][1])


def _add_header(headers: Headers, number: int, text: str) -> None:
    name, colon, value = (part.strip() for part in text.partition(":"))
    name = _NAMES.get(name.lower().replace(" ", ""), "")
    if not colon or not name:
        message = "“{text}” is neither a header nor a turn of a Frigates record."
        raise _refuse("record_unknown", message, text=excerpt(text))
    if name in headers:
        raise _refuse("record_twice", "“{header}” is given twice.", header=name.capitalize())
    if not (found := re.fullmatch(_HEADERS[name][0], value, re.IGNORECASE | re.ASCII)):
        raise _bad_value(name, value)
    headers[name] = number, found


def _required(headers: Headers, name: str) -> tuple[int, re.Match[str]]:
    if name not in headers:
        raise _refuse("record_missing", "The record has no “{header}” line.", header=name.capitalize())
    return headers[name]


def _options(headers: Headers, builds: dict[str, Build], first: str) -> Setup:
    classic = _required(headers, "rules")[1][0].lower() == "classic"
    fields: dict[str, object] = {"rules": "classic" if classic else "single-shot"}

    def add(name: str, **more: object) -> None:
        number, value = headers[name]
        fields.update(more)
        with _on_line(number):
            try:
                check_options(msgspec.convert(fields, Setup, strict=False))
            except msgspec.ValidationError:
                raise _bad_value(name, value[0]) from None

    if "quiet turns" in headers:
        add("quiet turns", quiet_turns=int(headers["quiet turns"][1][0]))
    if "clock" in headers:
        _, clock = headers["clock"]
        add("clock", clock={"seconds": clock[1], "increment": clock[2]})
    if headers.keys() & {"west start", "east start", "quiet start"}:
        ships = {}
        for seat in SEATS:
            square, heading, armour = _required(headers, f"{seat} start")[1].groups()
            ships[seat] = Ship(square.upper(), heading.upper(), int(armour), False, builds[seat])
        # A deal is read as a position too. That needs a computer opponent, which changes no rule.
        position = {"ships": ships, "to_move": first}
        add("east start", opponent="admiral", position=position)
        if "quiet start" in headers:
            add("quiet start", position={**position, "quiet": int(headers["quiet start"][1][0])})
    return msgspec.convert(fields, Setup, strict=False)


def _sailed(duel: Duel, turn: re.Match[str]) -> Sailed:
    seat = duel.to_move
    if seat is None or ending(duel):
        raise _refuse("record_over", "The game was already over.")
    if int(turn[1]) != duel.turn or turn[2] not in (seat, None):
        raise _refuse("record_order", "Turn {turn}, by {seat}, should come here.", turn=duel.turn, seat=seat)
    letters = turn[3].replace(" ", "").replace(",", "")
    if letters in ("-", "\N{EN DASH}", "\N{EM DASH}"):
        letters = ""
    if not set(letters) <= set(_ORDERS):
        message = "“{text}” is not an order: the letters are L, R, F, H and X, and - is a pass."
        raise _refuse("record_letter", message, text=next(c for c in letters if c not in _ORDERS).upper())
    if letters and duel.ships[seat].disabled:
        raise _refuse("record_disabled", "A disabled ship can only pass.")
    orders = [_ORDERS[letter] for letter in letters]
    return Sailed(sail(duel.ships[seat], duel.ships[ENEMY[seat]], orders, duel.options.rules)[2])


def _declared(headers: Headers) -> Ended | None:
    """The header's result, unless it is one that only the turns can bring about."""
    if "result" not in headers:
        return None
    winner, reason = (part.lower() for part in headers["result"][1].groups())
    if reason in ("sunk", "disabled", "stalemate"):
        return None
    return Ended(None if winner == "draw" else winner, reason)
