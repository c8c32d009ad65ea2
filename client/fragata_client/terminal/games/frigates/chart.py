"""Drawing the sea and the ships. Every mark has its own shape, so colour is never needed."""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase

from textual.content import Content

from fragata_client.locales import Translator
from fragata_client.terminal.games.frigates.scenes import Scene
from fragata_client.terminal.kit import Words
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.frigates.sailing import ENEMY, SEATS, SIZE, Ship, line_of_fire

BOW = {"N": "▲", "E": "►", "S": "▼", "W": "◄"}
COLOUR = {"west": "$accent", "east": "$error"}
SEA = (" · ", "$secondary")


class Chart(InApp, Words):
    DEFAULT_CSS = """
    Chart {
        width: 36; height: 13; border: round $primary; background: $surface;
        border-title-color: $foreground; border-subtitle-color: $foreground;
    }
    """

    def show(self, scene: Scene, you: str | None, title: str, rules: str, danger: Iterable[str] = ()) -> None:
        self.update(sea(self.t, scene, you, danger))
        self.border_title, self.border_subtitle = title, self.t(f"rules.{rules}")


class Ships(InApp, Words):
    DEFAULT_CSS = "Ships { height: 6; }"

    def show(self, scene: Scene, you: str | None) -> None:
        self.update(Content("\n").join(ship_card(self.t, seat, scene.ships[seat], you) for seat in SEATS))


def badge(t: Translator, seat: str, ship: Ship) -> tuple[str, str]:
    bow = BOW[ship.heading] if ship.armour else "✕"
    return f"{t(f'seat.{seat}')[0]}{bow} ", f"bold reverse {COLOUR[seat]}"


def guns(you: str | None) -> dict[str, str]:
    """Each seat's mark for its line of fire."""
    near = you or SEATS[0]
    return {near: "+", ENEMY[near]: "×"}


def sea(t: Translator, scene: Scene, you: str | None, danger: Iterable[str] = ()) -> Content:
    marks: dict[str, tuple[str, str]] = {}
    for seat, sign in guns(you).items():
        ship = scene.ships[seat]
        for square in line_of_fire(ship) if ship.armour and not ship.disabled else ():
            marks[square] = (" * ", "bold") if square in marks else (f" {sign} ", COLOUR[seat])
    if scene.seat:
        marks.update(dict.fromkeys(scene.wake, (" ○ ", f"bold {COLOUR[scene.seat]}")))
    for seat, ship in scene.ships.items():
        marks[ship.square] = badge(t, seat, ship)
    for square in danger:
        # Shading fills the blanks, so the square's own mark still shows.
        sign, style = marks.get(square, ("░░░", "$error"))
        marks[square] = sign.replace(" ", "░"), style
    if scene.seat and scene.orders[-1:] == ("fire",):
        target = scene.ships[ENEMY[scene.seat]].square
        marks[target] = (marks[target][0][:2] + "!", "bold reverse")
    return grid(marks, SIZE)


def grid(marks: Mapping[str, tuple[str, str]], size: int) -> Content:
    """A sea with its letters and numbers. A mark is three characters and their style."""
    columns = ascii_uppercase[:size]
    parts = [("   " + "".join(f" {column} " for column in columns), "$text-muted")]
    for row in range(1, size + 1):
        parts.append((f"\n{row:>2} ", "$text-muted"))
        parts.extend(marks.get(f"{column}{row}", SEA) for column in columns)
    return Content.assemble(*parts)


def ship_card(t: Translator, seat: str, ship: Ship, you: str | None) -> Content:
    build = ship.build
    fate = "frigates.sunk" if not ship.armour else "frigates.disabled" if ship.disabled else None
    return Content.assemble(
        badge(t, seat, ship),
        (" " + t(f"seat.{seat}"), "bold"),
        " · " + t("frigates.position", square=ship.square, heading=ship.heading),
        f"\n    {t('attribute.armour')} ",
        ("■" * ship.armour + "·" * (build.armour - ship.armour), COLOUR[seat]),
        f" {ship.armour}/{build.armour} ",
        (t(fate) if fate else "", "bold"),
        (
            "\n    " + t("frigates.stats", actions=build.actions, power=build.power, range=build.range),
            "$text-muted",
        ),
        (" " + guns(you)[seat], COLOUR[seat]),
    )
