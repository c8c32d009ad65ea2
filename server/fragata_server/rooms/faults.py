"""The parts of a room's game that have failed. The host reads why in the log; players are told which."""

import logging
from collections.abc import Callable

logger = logging.getLogger(__name__)


class Faults:
    __slots__ = ("_code", "_logged", "on_report", "parts")

    def __init__(self, code: str, on_report: Callable[[], None]) -> None:
        #: Each is "computer", "stream", "deadline" or "rules". The room empties it with each commit.
        self.parts: list[str] = []
        self._code, self.on_report = code, on_report
        self._logged: tuple[str, ...] = ()

    def report(self, part: str, error: BaseException) -> None:
        if part not in self._logged:  # once, however often it is tried again
            self._logged += (part,)
            logger.error("room %s has a fault in its game: %s", self._code, part, exc_info=error)
        if part not in self.parts:
            self.parts.append(part)
            self.on_report()
