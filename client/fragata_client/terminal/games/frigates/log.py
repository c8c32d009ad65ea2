"""The battle's log. A state has only the last two turns, so any that were missed are asked for."""

import asyncio
import contextlib

from rich.text import Text
from textual.widgets import RichLog

from fragata_client import Refusal
from fragata_client.terminal.games.frigates.scenes import log_lines, played
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.codec import convert
from fragata_shared.frigates.wire import BattleView, Log, Turn

ASK_AGAIN_AFTER = 5


class BattleLog(InApp, RichLog, can_focus=False):
    def __init__(self, stay: Stay) -> None:
        super().__init__(min_width=20, wrap=True)
        self._stay = stay
        self._by_turn: dict[int, list[str]] = {}
        self._revealed = 0
        self._asking = False

    def keep(self, view: BattleView, seat: str, turn: Turn) -> None:
        """A turn stays hidden until it is revealed, so as not to spoil its playback."""
        self._by_turn[turn.turn] = log_lines(self.t, seat, turn, played(view, seat, turn)[-1])
        if len(self._by_turn) < turn.turn and not self._asking:
            self._asking = True
            self.run_worker(self._fill_gaps(view))

    def reveal(self, last: int) -> None:
        for turn in range(self._revealed + 1, last + 1):
            for line in self._by_turn.get(turn, ()):
                self.write(Text(line, "bold" if line.startswith(" ") else ""))
        self._revealed = max(self._revealed, last)

    async def _fill_gaps(self, view: BattleView) -> None:
        while True:
            with contextlib.suppress(Refusal):  # the screen's bar tells of a server that is down
                log = convert(await self._stay.client.ask(self._stay.room.state.code, "log"), Log)
                for turn in log.turns:
                    self.keep(view, turn.seat, turn)
                last, self._revealed = self._revealed, 0
                self.clear().reveal(last)
            if len(self._by_turn) == max(self._by_turn):
                break
            await asyncio.sleep(ASK_AGAIN_AFTER)
        self._asking = False
