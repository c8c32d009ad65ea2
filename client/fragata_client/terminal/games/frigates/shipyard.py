"""Spending the points on a ship."""

from typing import ClassVar

from msgspec import structs
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget

from fragata_client import Refusal, State
from fragata_client.terminal.kit import Board, Words
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.frigates.builds import MAXIMUM, POINTS, PRESETS, Build
from fragata_shared.frigates.wire import Berth, ShipyardView

ATTRIBUTES = tuple(MAXIMUM)


class Shipyard(InApp, Widget, can_focus=True):
    DEFAULT_CSS = """
    Shipyard { align: center middle; }
    Shipyard > VerticalGroup {
        width: 78; padding: 1 1 0 1; border: round $primary;
        border-title-color: $accent; border-title-style: bold; border-subtitle-color: $foreground;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "pick(-1)"),
        Binding("down", "pick(1)"),
        Binding("left,minus", "change(-1)"),
        Binding("right,plus", "change(1)"),
        *(Binding(str(n), f"preset('{name}')") for n, name in enumerate(PRESETS, 1)),
        Binding("enter", "launch", "key.launch"),
    ]

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self.build = PRESETS["cruiser"]
        self._row = 0
        self._building = False
        #: The build with unspent points that the captain has already been asked about.
        self._queried: Build | None = None

    def compose(self) -> ComposeResult:
        with VerticalGroup() as frame:
            frame.border_title = self.t("frigates.shipyard")
            for name in ("attributes", "points", "presets", "berths"):
                yield Words(id=name, classes="paragraph" if name != "berths" else None)

    def show(self, state: State, view: ShipyardView) -> None:
        t = self.t
        self.show_berth(state, view.ships.get(state.you or ""))
        self.query_one(VerticalGroup).border_subtitle = t(f"rules.{view.rules}")
        berths = "   ".join(
            t("frigates.ready" if ship.ready else "frigates.building", seat=seat)
            for seat, ship in view.ships.items()
        )
        advice = t("frigates.shipyard.keys" if self._building else "frigates.secret")
        if self._building and view.rules == "single-shot":
            advice = f"{t('frigates.counters')}\n{advice}"
        self.query_one("#berths", Words).update(Content.assemble(berths, "\n", (advice, "$text-muted")))
        self.query_one("#berths").display = state.status != "over"

    def show_berth(self, state: State, berth: Berth | None) -> None:
        """The viewer's own ship, if they have one."""
        if berth and berth.previous and not self._building:
            self.build = berth.previous
        self._building = berth is not None and not berth.ready and state.status == "playing"
        if berth and berth.build:
            self.build = berth.build
        self.query_one("#attributes").display = berth is not None
        self.query_one("#points").display = self.query_one("#presets").display = self._building
        self._draw()

    def _draw(self) -> None:
        left = POINTS - self.build.points
        points = self.t(
            "frigates.points_left" if left else "frigates.points_spent", count=left, points=POINTS
        )
        self.query_one("#attributes", Words).update(Content("\n").join(map(self._attribute, ATTRIBUTES)))
        self.query_one("#points", Words).update(Content.styled(f"  {points}", "bold $accent" if left else ""))
        self.query_one("#presets", Words).update(
            Content("\n").join(self._preset(number, name) for number, name in enumerate(PRESETS, 1))
        )

    def _attribute(self, name: str) -> Content:
        value, picked = getattr(self.build, name), self._building and name == ATTRIBUTES[self._row]
        title = self.t(f"attribute.{name}").capitalize()
        return Content.assemble(
            (f"{'►' if picked else ' '} {title:<10}{value}  ", "bold $accent" if picked else "bold"),
            (f"{'■ ' * value + '· ' * (MAXIMUM[name] - value):<17}", "$accent" if picked else "$primary"),
            self._note(f"attribute.{name}"),
        )

    def _preset(self, number: int, name: str) -> Content:
        chosen = PRESETS[name] == self.build
        title = f"{'●' if chosen else ' '} {number} {self.t(f'preset.{name}'):<15}{PRESETS[name]!s:<13}"
        return Content.assemble((title, "bold" if chosen else ""), self._note(f"preset.{name}"))

    def _note(self, key: str) -> tuple[str, str]:
        return self.t(f"{key}.note"), "$text-muted"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._building

    def action_pick(self, step: int) -> None:
        self._row = (self._row + step) % len(ATTRIBUTES)
        self._draw()

    def action_change(self, step: int) -> None:
        name = ATTRIBUTES[self._row]
        self._try(structs.replace(self.build, **{name: getattr(self.build, name) + step}))

    def action_preset(self, name: str) -> None:
        self._try(PRESETS[name])

    def _try(self, build: Build) -> None:
        try:
            build.check()
        except Refusal as refusal:
            self._board.page.refuse(refusal)
            return
        self.build = build
        self._board.page.say()
        self._draw()

    def action_launch(self) -> None:
        left = POINTS - self.build.points
        if left and self._queried != self.build:
            self._queried = self.build
            self._board.page.say(self.t("frigates.launch_anyway", count=left), error=True)
        else:
            self._board.send({"build": structs.asdict(self.build)})
