"""Following the best game of a server or of a tournament, and then the next."""

import asyncio
import contextlib
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from fragata_client import Refusal, State
from fragata_client.terminal.game import Game
from fragata_client.terminal.games.registry import find_game
from fragata_client.terminal.room.screen import RoomScreen
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.page import Page

#: Of a tournament's finished games, the newest that are worth showing while none is on.
ENDED = 2


class BestGames:
    def __init__(self, page: Page[None], server: str | None, tournament: str | None) -> None:
        """`page` is on show between games, and when the user stops following."""
        self._page, self._server, self._tournament = page, server, tournament
        #: In the order in which they were last shown.
        self._seen: list[str] = []
        self._over = False
        self.go_on = False

    async def follow(self, name: str | None) -> None:
        page = self._page
        while True:
            try:
                if page.is_active and (code := await self.pick()):
                    page.say()
                    await self._show(code, name)
                    if self.go_on:
                        continue
                    return
                page.say("" if self._over else page.t("watch.waiting"))
                if self._over:
                    return
            except Refusal as refusal:
                page.refuse(refusal)
                if refusal.code == "not_found" and refusal.cause != "no_such_room":
                    return
            await asyncio.sleep(page.timings.look_for_game)

    async def pick(self, but: str | None = None) -> str | None:
        """The best game that has not been shown, or else one that has and is still on."""
        client = await self._page.fragata.session.client(self._server, None)
        if self._tournament:
            state = await client.tournament(self._tournament)
            self._over = state.status == "over"
            on = [game.code for game in state.games if game.status != "over"]
            games = [] if self._over else [game.code for game in state.games[: len(on) + ENDED]]
        else:
            # A shared board never ends.
            live = [game for game in await client.live_games() if game.kind != "shared"]
            games, on = [game.code for game in live], [game.code for game in live if not game.result]
        new = [code for code in games if code not in self._seen]
        return next(iter(new + [code for code in self._seen if code in on and code != but]), None)

    async def _show(self, code: str, name: str | None) -> None:
        page, session = self._page, self._page.fragata.session
        self._seen, self.go_on = [*(each for each in self._seen if each != code), code], False
        stay = await session.watch(self._server, code, name)
        try:
            game = await find_game(session, stay.client, stay.room.state.game)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stay.room.until(lambda state: state.result), page.timings.just_missed)
            page.fragata.use_texts(game.texts)
            screen = FollowedRoom(replace(stay, from_start=bool(stay.room.state.result)), game, self)
        except BaseException:
            await stay.close()
            raise
        await page.app.push_screen_wait(screen)


class FollowedRoom(RoomScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+b", "next_game", "watch.terminal.key.next"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, stay: Stay, game: Game, games: BestGames) -> None:
        super().__init__(stay, game, offer_other_player=False, hosted=False, chatting=False)
        self._games = games
        self._begun = self._result_shown = False

    def on_mount(self) -> None:
        self._stall = self.set_interval(self.timings.stalled, self._give_way)

    def _take(self, state: State) -> None:
        self._begun = True
        self._stall.reset()
        super()._take(state)

    async def _go_to_rematch(self) -> None:
        """A rematch is followed only if it is the best game, and not before this one has been seen."""

    def _draw(self) -> None:
        if not self._begun:  # a board that has been shown nothing holds no result back
            return
        super()._draw()
        if self._leaving or self._result_shown or not self.board.is_attached:
            return
        if self._ended or (self._state.result and self.board.settled):
            self._result_shown = True
            self.set_interval(self.timings.result, self._go_on)

    def _go_on(self) -> None:
        """Whoever has opened the review or the chat stays until they close it."""
        if self.is_active:
            self._games.go_on = True
            self.dismiss()

    def _give_way(self) -> None:
        if self.board.settled:
            self.run_worker(self._or_refuse(self._pass_on(quietly=True)))

    async def _pass_on(self, *, quietly: bool = False) -> None:
        if await self._games.pick(but=self._state.code):
            self._go_on()
        elif not quietly:
            self.say(self.t("watch.no_other"))

    def action_next_game(self) -> None:
        self.run_worker(self._or_refuse(self._pass_on()), group="next game", exclusive=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # The footer has no room for these beside the next game's key.
        return action not in ("follow", "save") and super().check_action(action, parameters)
