"""Which scene is on show. The server plays rounds as fast as they are sealed, so they queue here."""

from fragata_client.terminal.games.melee.scenes import Scene, scenes
from fragata_shared.melee.wire import Round


class Playback:
    def __init__(self) -> None:
        self._rounds: dict[int, list[Scene]] = {}
        #: The round that is playing, or that played last.
        self.round = 0
        #: None once that round has been shown.
        self.scene: Scene | None = None
        self._ahead: list[Scene] = []
        self._again = False

    def add(self, played: Round) -> None:
        if played.round not in self._rounds:
            self._rounds[played.round] = scenes(played)

    @property
    def latest(self) -> int:
        return max(self._rounds, default=0)

    @property
    def complete(self) -> bool:
        return len(self._rounds) == self.latest

    @property
    def spoils_nothing(self) -> bool:
        """Whether all that has happened has been seen."""
        return self.round == self.latest and (self.scene is None or self._again)

    def advance(self) -> bool:
        """To the next scene. False if the next round is missing: it then stays at the end of this one."""
        if not self._ahead and self.round + 1 in self._rounds:
            self.round += 1
            self._ahead, self._again = list(self._rounds[self.round]), False
        if not self._ahead and self.round < self.latest:
            self.scene = self._rounds[self.round][-1] if self.round in self._rounds else None
            return False
        self.scene = self._ahead.pop(0) if self._ahead else None
        return True

    def skip(self, through: int) -> None:
        """Take the rounds up to that one as seen."""
        self.round, self._ahead = through, []
        self.advance()

    def repeat(self) -> None:
        self._ahead, self._again = list(self._rounds[self.round]), True
        self.advance()

    def seen(self) -> list[Scene]:
        steps = [step for number in range(1, self.round + 1) for step in self._rounds.get(number, ())]
        return steps if self._again else steps[: len(steps) - len(self._ahead)]
