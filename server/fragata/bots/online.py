"""`fragata bot run`: a bot in a server's room or tournament."""

import asyncio
import contextlib
import hashlib
import itertools
import random
import sqlite3
import sys
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from fragata.bots import reports
from fragata.bots.kit import kit_of
from fragata.bots.match import opening_failure
from fragata.bots.process import BotFailed, BotProcess
from fragata.bots.source import Source
from fragata.files import unwritable
from fragata.language import translator
from fragata_client import Client, Connection, Refusal, State, Tournament
from fragata_client.address import room_address, tournament_address
from fragata_client.reconnecting import back_off
from fragata_client.tokens import config_folder
from fragata_shared.invitations import members_code_in
from fragata_shared.messages import RETRYABLE, numbered
from fragata_shared.text import excerpt, plain

T = TypeVar("T")

LONGEST_NAME = 40
#: With one of these refusals, a move has come too late: the game has gone on without it.
TOO_LATE = ("stale", "not_your_turn", "game_over", "ship_sunk", "already_built", "not_seated")


async def _retrying(attempt: Callable[[], Awaitable[T]]) -> T:
    """Tries again for as long as the server is down or busy."""
    failures = 0
    while True:
        try:
            return await attempt()
        except Refusal as refusal:
            if refusal.code not in (*RETRYABLE, "unreachable"):
                raise
            await asyncio.sleep(float(refusal.details.get("retry_after", 0)) + back_off(failures))
            failures += 1


@contextlib.contextmanager
def _copy_number(key: str) -> Iterator[int]:
    """The lowest number, from 1, that no other running command holds for this key.

    SQLite is used only for its file lock, which works on every system and ends with the process.
    """
    folder = config_folder() / "bots"
    for number in itertools.count(1):
        path = folder / hashlib.sha256(f"{key}\n{number}".encode(errors="replace")).hexdigest()[:32]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise unwritable(folder, error) from None
        with contextlib.closing(lock):
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                continue
            yield number
            return


class Player:
    def __init__(self, client: Client, bot: BotProcess, name: str) -> None:
        self._client, self._bot, self._name, self._t = client, bot, name, translator()

    async def in_room(self, code: str, password: str | None = None) -> bool:
        """Plays to the end, and says whether the bot did so without a fault."""
        async with contextlib.AsyncExitStack() as stack:
            room = await _retrying(lambda: stack.enter_async_context(self._client.join(code, password)))
            if not room.state.you:
                await self._sit(room)
            self._say("bot.seated", url=f"{self._client.url}/r/{room.state.code}")
            if room.state.status == "waiting":
                self._say("bot.waiting")
            faultless = await self._play(room)
            state = await room.until(lambda state: state.status == "over" or not state.you)
        winner = state.result.winner if state.result else None
        rivals = (who for seat, who in state.seats.items() if who and seat != state.you)
        names = ", ".join(numbered(who.name, who.namesake) for who in rivals)
        if state.result and state.you and names:
            self._say(
                "bot.won" if winner == state.you else "bot.lost" if winner else "bot.drew", rivals=names
            )
        else:
            self._say("bot.left")
        return faultless

    async def in_tournament(self, code: str) -> None:
        async with contextlib.AsyncExitStack() as stack:
            live = await _retrying(lambda: stack.enter_async_context(self._client.follow(code)))
            if live.state.status != "over" and live.state.you:
                self._say("bot.entered")
            played, entered = set[str](), False
            while (state := live.state).status != "over":
                try:
                    if state.you is None or "enter" in state.can:  # that is also the way back from a pause
                        await _retrying(partial(self._client.enter_tournament, code))
                        if state.you or not entered:  # an older state may come after the answer
                            self._say("bot.entered")
                        entered = True
                    if state.your_game and state.your_game not in played:
                        played.add(state.your_game)
                        if not await self.in_room(state.your_game):
                            self._say("bot.mend")
                except Refusal as refusal:
                    if state.you is None:
                        raise
                    print(self._t.explain(refusal), file=sys.stderr)  # one room's trouble costs one game
                await live.until(partial(_is_newer, state))
        for standing in state.standings:
            if standing.entrant == state.you:
                return self._say(
                    "bot.placed", rank=standing.rank, of=len(state.standings), count=standing.points
                )
        return self._say("bot.tournament_over")

    async def _sit(self, room: Connection) -> None:
        while not room.state.you:
            try:
                await _retrying(room.sit)
            except Refusal as refusal:
                if refusal.cause != "seat_kept":
                    raise
                self._say("bot.seat_kept")
                await room.until(lambda state: state.open or state.status != "waiting")

    async def _play(self, room: Connection) -> bool:
        game, asked = room.state.game, None
        try:
            await asyncio.to_thread(self._bot.begin, game, random.getrandbits(63))
            answered = -1
            while True:
                state = await room.until(partial(_needs_me, answered))
                if state.status == "over" or not state.you:
                    return True
                asked, answered = (state.view, state.you), state.seq
                move = await asyncio.to_thread(self._bot.move, *asked)
                await _unless_too_late(partial(room.move, move))
        except BotFailed as failure:
            drawn = reports.position(kit_of(game), *asked) if asked else None
            report = reports.report(self._t, self._name, self._bot.source, failure.fault, drawn)
            reports.tell(self._t, self._t("bot.resigns", name=self._name), report)
            await room.until(lambda state: state.status != "waiting" or not state.you)
            await _unless_too_late(room.resign)
            return False

    def _say(self, key: str, **values: str | int) -> None:
        shown = {name: plain(value) if isinstance(value, str) else value for name, value in values.items()}
        print(self._t(key, name=self._name, **shown), flush=True)


def _is_newer(seen: Tournament, state: Tournament) -> bool:
    return state is not seen


def _needs_me(answered: int, state: State) -> bool:
    return state.status == "over" or not state.you or (state.seq > answered and state.you in state.awaited)


async def _unless_too_late(command: Callable[[], Awaitable[State]]) -> None:
    try:
        await _retrying(command)
    except Refusal as refusal:
        if refusal.code not in TOO_LATE and refusal.cause not in TOO_LATE:
            raise


async def run(
    path: Path,
    link: str,
    name: str | None,
    password: str | None,
    seconds: float,
    members_code: str | None = None,
) -> bool:
    """False if the bot's own fault ended it."""
    tournament, t = tournament_address(link), translator()
    url, code = tournament or room_address(link)
    if not (url and code):
        message = "“{text}” is not the link of a room or a tournament, which ends in /r/CODE or /t/CODE."
        raise Refusal("bad_address", "bot_link", message, text=excerpt(link, 80))
    source, name = Source.read(path), plain(name or path.stem[:LONGEST_NAME])
    file, members_code = str(path.resolve()), members_code_in(members_code or link) or members_code
    with contextlib.ExitStack() as stack:
        # One file is one player, unless it is run twice in one place: then it may play itself.
        copy = stack.enter_context(_copy_number(f"{file}\n{name}\n{code}"))
        login = partial(Client.login, url, name, bot=f"{copy} {file}", members_code=members_code)
        visitor = await _visitor(url, login)
        if password:
            visitor.passwords[code] = password
        if tournament:
            game = (await _retrying(partial(visitor.tournament, code))).game
        else:
            game = (await _retrying(partial(visitor.state, code))).game
        bot = stack.enter_context(BotProcess(source, seconds, partial(reports.show_printed, name)))
        try:
            await asyncio.to_thread(bot.begin, game, 0)
            # A mistake in the first move would lose every game. A tournament does not tell its rule set.
            if tournament and (opening := await asyncio.to_thread(opening_failure, game, bot)):
                raise BotFailed(opening.fault)
        except BotFailed as failure:
            reports.tell(
                t, t("bot.cannot_start", name=name), reports.report(t, name, source, failure.fault, None)
            )
            return False
        player = Player(await _retrying(partial(_signed_in, login)), bot, name)
        if tournament:
            await player.in_tournament(code)
            return True
        return await player.in_room(code, password)


async def _visitor(url: str, login: Callable[[], Awaitable[Client]]) -> Client:
    """Signs in only if the server demands it, so that a bot that cannot start leaves no player behind."""
    try:
        await Client(url).server()  # a wrong address is told at once, and not waited for
    except Refusal as refusal:
        if refusal.cause != "members_only":
            raise
        return await _signed_in(login)
    return Client(url)


async def _signed_in(login: Callable[[], Awaitable[Client]]) -> Client:
    """Its refusals name the flag that helps."""
    try:
        return await login()
    except Refusal as refusal:
        if refusal.cause == "members_only":
            message = "This server is for its members: give its code or invitation link with --members-code."
            raise Refusal("unauthorized", "bot_members_only", message) from None
        if refusal.cause == "name_taken":
            message = "Someone on this server has that name: give the bot another with --name."
            raise Refusal("usage", "bot_name_taken", message) from None
        raise
