"""The solver's answers as text."""

import asyncio
import json
import re
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from fragata.files import reading
from fragata.language import translator
from fragata_client.address import room_address
from fragata_client.client import Client
from fragata_client.locales import Translator
from fragata_server.games.frigates import reader, solver, tactics
from fragata_server.games.frigates import review as reviewer
from fragata_shared.frigates.analysis import Review, ReviewedTurn, Verdict
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, LETTERS, SEATS, Rules, launch, sail
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


def solve(first: str, second: str, rules: Rules, *, as_json: bool) -> None:
    # The two starts mirror each other, so it does not matter which seat moves first.
    ships = {"west": launch("west", Build.parse(first)), "east": launch("east", Build.parse(second))}
    verdict = solver.verdict(rules, ships, "west")
    places = {"west": "first", "east": "second"}
    if as_json:
        print(json.dumps({"winner": verdict.winner and places[verdict.winner], "turns": verdict.turns}))
        return
    t = translator()
    names = {seat: t(f"analysis.{places[seat]}", build=ships[seat].build) for seat in SEATS}
    print(t("analysis.pairing", first=ships["west"].build, second=ships["east"].build, rules=rules))
    print(_said(t, "verdict", verdict, names))
    if verdict.winner is None:
        return
    print("\n" + t("analysis.line"))
    seat = "west"
    for turn in range(1, 2 * verdict.turns + (verdict.winner == "east")):
        orders = tactics.best(ships[seat], ships[ENEMY[seat]], rules)
        ships[seat], ships[ENEMY[seat]], _ = sail(ships[seat], ships[ENEMY[seat]], orders, rules)
        ship, name = ships[seat], t(f"seat.{seat}")
        print(f"{turn:>3}. {name:<5} {ship.build}  {_letters(orders):<11}  {ship.square}")
        seat = ENEMY[seat]


def review(game: str, *, as_json: bool) -> None:
    t = translator()
    is_link = re.match(r"(?i)\s*https?://|[^/\\]+:[0-9]+/r/", game)
    data = asyncio.run(_fetch(game)) if is_link else _load(game)
    try:
        history = reader.read(data)
    except Refusal as refusal:
        if isinstance(refusal.__cause__, Refusal):
            refusal.details["reason"] = t.explain(refusal.__cause__)
        raise
    answer = reviewer.review(history)
    names = {seat: history.names.get(seat) or t(f"seat.{seat}") for seat in SEATS}
    print(msgspec.json.encode(answer).decode() if as_json else "\n".join(_lines(t, answer, names)))


def _load(path: str) -> bytes:
    with reading(path) as file:
        return file.read(reader.MAX_BYTES + 1)


async def _fetch(link: str) -> bytes:
    url, code = room_address(link)
    if url is None or code is None:
        message = "“{text}” is not a room's link, which ends in /r/CODE."
        raise Refusal("bad_address", "not_room_link", message, text=excerpt(link, 80))
    client = await Client.watcher(url)
    state = await client.state(code)
    if state.game != "frigates":
        raise Refusal("usage", "not_frigates", "That room is not a game of Frigates.")
    if state.result is None:
        raise reviewer.still_playing()
    if state.view["phase"] == "build":
        raise reviewer.no_battle()
    return (await client.record(code)).encode()


def _letters(orders: Sequence[str]) -> str:
    return " ".join(LETTERS[order] for order in orders) or "-"


def _said(t: Translator, form: str, verdict: Verdict, names: Mapping[str, str]) -> str:
    if verdict.winner is None:
        return t(f"{form}.{'by_limit' if verdict.by_limit else 'draw'}")
    return t(f"{form}.{'win' if verdict.turns else 'over'}", name=names[verdict.winner], count=verdict.turns)


def _names_at(turn: ReviewedTurn, last: Mapping[str, str]) -> Mapping[str, str]:
    return {**last, **{seat: who.name for seat, who in turn.earlier.items()}}


def _lines(t: Translator, game: Review, last: Mapping[str, str]) -> Iterator[str]:
    names = _names_at(game.turns[0], last) if game.turns else last
    west, east = (f"{names[seat]} ({game.ships[seat].build})" for seat in SEATS)
    yield t("analysis.pairing", first=west, second=east, rules=game.rules)
    if game.decided_by or not game.opening.winner:
        yield t(f"analysis.decided.{game.decided_by or 'nothing'}", name=names.get(game.opening.winner or ""))
    if game.decided_by == "builds" and game.opening.winner:
        found, loser = game.better_build, names[ENEMY[game.opening.winner]]
        yield t(f"analysis.build.{game.build_outcome}", build=found and found.build, name=loser)
    yield _said(t, "verdict", game.opening, names) + "\n"
    captains = {(seat, by): by.name if by else last[seat] for seat, by in game.slips()}
    width = max(map(len, captains.values()))
    for turn in game.turns:
        names = _names_at(turn, last)
        outlook = _said(t, "verdict.short", turn.after, names)
        name = names[turn.seat]
        yield f"{turn.turn:>3}. {name:<{width}}  {_letters(turn.orders):<11}  {outlook}"
        if turn.lost:
            better = t("analysis.better", orders=_letters(turn.better) if turn.better else t("analysis.pass"))
            yield f"     ?? {t(f'analysis.lost.{turn.lost}', name=name)} {better}"
    yield ""
    if game.result is None:
        yield t("analysis.unfinished")
    else:
        winner = game.result.winner
        outcome = t("result.winner", name=last[winner]) if winner else t("result.draw")
        yield t("result.line", verdict=outcome, reason=game.result.reason)
    for captain, slips in game.slips().items():
        yield t("analysis.slips" if slips else "analysis.flawless", name=captains[captain], count=slips)
