"""The duel's shipyard, beside the sea that the ship is for."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content

from fragata_client import State
from fragata_client.terminal.games.frigates.chart import BOW
from fragata_client.terminal.games.frigates.shipyard import ATTRIBUTES, Shipyard
from fragata_client.terminal.games.melee.chart import SeaChart
from fragata_client.terminal.games.melee.commentary import ship_name
from fragata_client.terminal.kit import Countdown, Words
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import ShipyardView


class MeleeShipyard(Shipyard):
    DEFAULT_CSS = """
    MeleeShipyard { align: center top; }
    MeleeShipyard > * { max-width: 100; }
    MeleeShipyard > Horizontal { height: auto; }
    MeleeShipyard #choices { width: 1fr; margin-left: 1; }
    MeleeShipyard #points { height: 3; }
    MeleeShipyard #note { height: 2; margin: 0; padding: 0 0 0 2; color: $text-muted; }
    MeleeShipyard #berths { width: 1fr; padding: 0 1; }
    """

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield SeaChart()
            with VerticalGroup(id="choices"):
                for name in ("attributes", "note", "points", "presets"):
                    yield Words(id=name)
        with Horizontal():
            yield Words(id="berths")
            yield Countdown()

    def show_sea(self, state: State, view: ShipyardView) -> None:
        t = self.t
        self.show_berth(state, None if state.you in view.resigned else view.ships.get(state.you or ""))
        starts = {start.square: (f"?{BOW[start.heading]} ", "bold reverse $primary") for start in view.starts}
        self.query_one(SeaChart).draw(Sea(view.size, view.islands), 0, starts, t("frigates.shipyard"))
        self.query_one(Countdown).count_from(state.remaining)
        names = [ship_name(t, state, seat) for seat in state.awaited]
        advice = t("frigates.shipyard.keys" if self._building else "melee.secret")
        lines = [
            Content.styled(advice, "bold" if self._building else ""),
            Content.styled(t("melee.terminal.starts"), "$text-muted"),
            Content(t("melee.terminal.building", names=", ".join(names))),
        ]
        self.query_one("#berths", Words).update(Content("\n").join(lines if names else []))

    def _note(self, key: str) -> tuple[str, str]:
        """There is room only for the note of the attribute in hand."""
        return "", ""

    def _draw(self) -> None:
        super()._draw()
        note = self.t(f"attribute.{ATTRIBUTES[self._row]}.note")
        self.query_one("#note", Words).update(note if self._building else "")
