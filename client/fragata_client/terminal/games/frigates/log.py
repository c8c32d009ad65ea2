"""The battle's log. A state has only the last two turns, so any that were missed are asked for."""

import asyncio
from collections.abc import Callable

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
    def __init__(self, stay: Stay, asked: Callable[[], None]) -> None:
        """`asked` is called after each try at filling the gaps."""
        super().__init__(min_width=20, wrap=True)
        self._stay, self._asked = stay, asked
        #: By number, with the seat that played it.
        self.turns: dict[int, tuple[str, Turn]] = {}
        #: Whether missed turns can be expected soon.
        self.filling = False
        self._by_turn: dict[int, list[str]] = {}
        self._revealed = 0
        self._asking = False

    def keep(self, view: BattleView, seat: str, turn: Turn) -> None:
        """A turn stays hidden until it is revealed, so as not to spoil its playback."""
        self.turns[turn.turn] = seat, turn
        self._by_turn[turn.turn] = log_lines(self.t, seat, turn, played(view, seat, turn)[-1])
        if len(self._by_turn) < turn.turn and not self._asking:
            self._asking = self.filling = True
            self.run_worker(self._fill_gaps(view))

    def reveal(self, last: int) -> None:
        for turn in range(self._revealed + 1, last + 1):
            for line in self._by_turn.get(turn, ()):
                self.write(Text(line, "bold" if line.startswith(" ") else ""))
        self._revealed = max(self._revealed, last)

    async def _fill_gaps(self, view: BattleView) -> None:
        while True:
            try:
                log = convert(await self._stay.client.ask(self._stay.room.state.code, "log"), Log)
            except Refusal:  # the screen's bar tells of a server that is down
                self.filling = False
            else:
                for turn in log.turns:
                    self.keep(view, turn.seat, turn)
                last, self._revealed = self._revealed, 0
                self.clear().reveal(last)
            self._asked()
            if len(self._by_turn) == max(self._by_turn):
                break
            await asyncio.sleep(self.timings.retry if self.filling else ASK_AGAIN_AFTER)
        self._asking = self.filling = False
