"""A room's state in words."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable

from textual.content import Content

from fragata_client import Presence, Refusal, State
from fragata_client.locales import Texts, Translator, installed_texts
from fragata_shared.api import GameInfo, RoomSummary
from fragata_shared.messages import Occupant, numbered
from fragata_shared.text import plain

#: The kinds of room whose seats are few and fixed. In any other, people come and go.
FIXED_SEATS = ("duel", "table", "solo", "shared")
MOST_RANKS = 8


async def translators(
    language: str, about: Callable[[str], Awaitable[GameInfo]], games: Iterable[str]
) -> dict[str, Translator]:
    """One for each game in a server's list. A game whose texts cannot be had goes by its bare name."""

    async def texts(game: str) -> Texts | None:
        with contextlib.suppress(Refusal):
            return installed_texts().get(game) or (await about(game)).texts
        return None

    names = list(dict.fromkeys(games))
    found = await asyncio.gather(*map(texts, names))
    return {name: Translator(language, each) for name, each in zip(names, found, strict=True)}


def fit(text: str, width: int) -> str:
    """Cut or padded to exactly that many columns."""
    return Content(text).truncate(max(1, width), ellipsis=True, pad=True).plain


def occupant_name(t: Translator, occupant: Occupant | None) -> str:
    if occupant is None:
        return t("seat.free")
    name = t("seat.computer", name=occupant.name) if occupant.computer else occupant.name
    name = numbered(plain(name), occupant.namesake)
    return t("seat.bot", name=name) if occupant.bot else name


def room_summary(t: Translator, room: RoomSummary) -> str:
    names = ", ".join(occupant_name(t, who) for who in room.seats.values() if who or not is_party(room))
    return plain(t("room.summary", game=room.game, status=room.status, names=names or t("room.no_players")))


def is_party(room: State | RoomSummary) -> bool:
    return room.kind not in FIXED_SEATS


def seat_list(t: Translator, state: State, presence: Presence, between: str) -> Content:
    if not is_party(state):
        return Content(between).join(_seat_lines(t, state, presence))
    # You, then the newest, so that whoever has just come shows even if the list is cut short.
    seats = sorted(state.seats, key=lambda seat: seat == state.you)[::-1]
    names = [
        Content.assemble((occupant_name(t, state.seats[seat]), "bold"), _notes(t, state, presence, seat))
        for seat in seats
        if state.seats[seat]
    ]
    count = t("room.players", count=len(names)) if names else t("room.no_players")
    return Content.assemble((count + " ", "$text-muted"), Content(", ").join(names))


def _notes(t: Translator, state: State, presence: Presence, seat: str) -> tuple[str, str]:
    marks = {"you": seat == state.you, "away": seat in presence.away, "offered": seat in state.offered}
    notes = ", ".join(t(f"seat.{mark}") for mark, holds in marks.items() if holds)
    return notes and f" ({notes})", "$accent"


def _seat_lines(t: Translator, state: State, presence: Presence) -> list[Content]:
    lines = []
    for seat, occupant in state.seats.items():
        lines.append(
            Content.assemble(
                (plain(t("seat.label", seat=seat)) + " ", "$text-muted"),
                (occupant_name(t, occupant), "bold" if occupant else "italic"),
                _notes(t, state, presence, seat),
            )
        )
    return lines


def result_line(t: Translator, state: State, name_of: Callable[[State, str], str] | None = None) -> str:
    if state.result is None:
        return ""
    winner = state.result.winner
    # Without a rival, or without a game, no winner is not a draw.
    if state.kind == "shared" or (
        winner is None and (state.kind == "solo" or state.result.reason == "abandoned")
    ):
        return plain(t("result.line", verdict="", reason=state.result.reason))
    other = "lost" if state.you and state.kind in ("duel", "solo") else "winner"
    level = "tie" if is_party(state) else "draw"
    verdict = level if winner is None else "won" if winner == state.you else other
    name = name_of(state, winner) if name_of and winner else occupant_name(t, state.seats.get(winner or ""))
    ranks = state.result.ranks or {}
    first = [occupant_name(t, state.seats.get(seat)) for seat, rank in ranks.items() if rank == 1]
    if verdict == "tie" and 1 < len(first) <= MOST_RANKS:
        verdict, name = "tie_between", ", ".join(first)
    return plain(t("result.line", verdict=t(f"result.{verdict}", name=name), reason=state.result.reason))


def ranks_line(t: Translator, state: State) -> str:
    """The first places and the viewer's own. Between two, the result has said it all."""
    ranks = (state.result and state.result.ranks) or {}
    if len(ranks) <= 2:
        return ""
    order = sorted(ranks, key=ranks.__getitem__)
    shown = (seat for at, seat in enumerate(order) if at < MOST_RANKS or seat == state.you)
    names = {seat: occupant_name(t, who) for seat, who in state.seats.items() if who}
    return " · ".join(f"{ranks[seat]}.\N{NO-BREAK SPACE}{names.get(seat, plain(seat))}" for seat in shown)


def has_vacancy(state: State) -> bool:
    """Whether a newcomer could sit. `State.open` only says whether this viewer could."""
    return state.status != "over" and (bool(state.offered) or None in state.seats.values())


def computers_seat(state: State) -> str | None:
    """One that the owner could still offer."""
    seats = (seat for seat, who in state.seats.items() if who and who.computer and seat not in state.offered)
    return None if state.status == "over" else next(seats, None)


def series(t: Translator, state: State) -> str:
    """The running score, in the seats' order."""
    if not state.wins:
        return ""
    scores = (str(state.wins.get(seat, 0)) for seat, who in state.seats.items() if who)
    return t("rematch.score", score="\N{EN DASH}".join(scores))


def rematch_line(t: Translator, state: State, presence: Presence) -> str:
    if state.next:
        return t("room.has_rematch", code=plain(state.next))
    if state.rematch is None:
        return ""
    if is_party(state) and state.you and "rematch" not in state.can:
        return t("rematch.by_host")

    def names(seats: list[str]) -> str:
        return ", ".join(occupant_name(t, state.seats.get(seat)) for seat in seats)

    others = {seat: who for seat, who in state.seats.items() if who and seat != state.you}
    here, asked = [seat for seat in others if seat not in presence.away], state.you in state.rematch
    # A table goes on without the absent, so they matter only when nobody else is left.
    if state.you and state.kind in ("duel", "table") and others and not here:
        return t("rematch.left_waiting" if asked else "rematch.left", name=names(list(others)[:1]))
    if not asked and len(state.rematch) > 1:
        return t("rematch.ready", names=names(state.rematch))
    if not asked:
        return t("rematch.asked", name=names(state.rematch)) if state.rematch else ""
    if state.kind != "table":
        return t("rematch.waiting")
    awaited = [seat for seat in here if not (others[seat].computer or seat in state.rematch)]
    return t("rematch.waiting_for", names=names(awaited)) if awaited else ""


def claimable_seat(state: State, presence: Presence) -> str | None:
    """The seat that this viewer could claim the game against."""
    if "claim" not in state.can:
        return None
    return next((seat for seat in presence.gone if seat != state.you), None)


def claim_line(t: Translator, state: State, presence: Presence) -> str:
    seat = claimable_seat(state, presence)
    return t("claim.note", name=occupant_name(t, state.seats.get(seat))) if seat else ""
