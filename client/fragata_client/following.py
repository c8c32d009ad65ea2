"""A tournament's socket."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from fragata_client.reconnecting import Reconnecting
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Error, Notice
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import Tournament

_INCOMING: Any = Tournament | Notice | Error


class Following(Reconnecting[Tournament, Notice]):
    async def states(self) -> AsyncIterator[Tournament]:
        """The tournament as it is, then the newest each time that it changes, to its end."""
        state = self.state
        yield state
        while state.status != "over":
            state = await self._after(state)
            yield state

    async def _after(self, seen: Tournament) -> Tournament:
        return await self.until(lambda state: state is not seen)

    def _receive(self, data: bytes | str) -> None:
        with contextlib.suppress(Refusal):  # a later server may send more kinds
            match message := MSGPACK.decode(data, _INCOMING):
                case Tournament():
                    self._show(message)
                case Notice():
                    self._announce(message)
                case Error():
                    self._last_error = message
