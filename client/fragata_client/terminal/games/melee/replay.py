"""The whole game again, to play or to step through."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from fragata_client import State
from fragata_client.terminal.games.melee.chart import SeaChart, scene_marks
from fragata_client.terminal.games.melee.commentary import as_in, commentary, progress, resignations
from fragata_client.terminal.games.melee.fleet import fleet
from fragata_client.terminal.games.melee.scenes import scenes
from fragata_client.terminal.kit import Words
from fragata_client.terminal.widgets.page import Page
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import BattleView, Replay


class ReplayScreen(Page[None]):
    DEFAULT_CSS = """
    ReplayScreen > Horizontal { height: auto; }
    ReplayScreen #fleet { width: 1fr; margin-left: 1; text-wrap: nowrap; }
    ReplayScreen #words { height: 1fr; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "melee.terminal.key.pause"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)", "melee.terminal.key.step", key_display="←→"),
        Binding("up", "round(-1)"),
        Binding("down", "round(1)", "melee.terminal.key.round", key_display="↑↓"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(-1)"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, state: State, view: BattleView, replay: Replay) -> None:
        super().__init__()
        self._state, self._view, self._past = state, view, replay
        self._scenes = [scene for played in replay.rounds for scene in scenes(played)]
        self._at = 0
        self._playing: Timer | None = None

    def body(self) -> ComposeResult:
        yield Words(self.t("melee.terminal.replay"), classes="bar")
        with Horizontal():
            yield SeaChart()
            yield Words(id="fleet")
        yield Words(id="words")

    def on_mount(self) -> None:
        self._go(0, play=True)

    def action_pause(self) -> None:
        self._go(self._at if self._at < len(self._scenes) - 1 else 0, play=not self._playing)

    def action_step(self, step: int) -> None:
        self._go(self._at + step)

    def action_round(self, step: int) -> None:
        starts = [at for at, scene in enumerate(self._scenes) if not scene.beat]
        if step > 0:
            self._go(next((at for at in starts if at > self._at), len(self._scenes)))
        else:
            self._go(max((at for at in starts if at < self._at), default=0))

    def action_jump(self, to: int) -> None:
        self._go(to % len(self._scenes))

    def _go(self, at: int, *, play: bool = False) -> None:
        t, view, last = self.t, self._view, len(self._scenes) - 1
        self._at = max(0, min(at, last))
        scene = self._scenes[self._at]
        state = as_in(self._state, self._past, scene.round)
        if self._playing:
            self._playing.stop()
        self._playing = None
        if play and self._at < last:
            self._playing = self.set_timer(scene.seconds(self.timings), lambda: self._go(at + 1, play=True))
        title = t("melee.terminal.round_of", round=scene.round, rounds=self._scenes[-1].round)
        self.query_one(SeaChart).draw(
            Sea(view.size, view.islands), scene.round, scene_marks(scene, state.you), title
        )
        self.query_one("#fleet", Words).update(fleet(t, state, view, scene))
        gone = [] if scene.beat else resignations(t, state, self._past, scene.round)
        if self._at == last:
            gone += resignations(t, state, self._past, scene.round + 1)
        lines = (progress(t, scene), commentary(t, state, scene), Content(" ".join(gone)))
        self.query_one("#words", Words).update(Content("\n").join(lines))
