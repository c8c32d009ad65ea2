"""Drawing the sea. A ship is her number and heading. Every mark has its own shape, so none needs colour."""

from collections.abc import Mapping

from fragata_client.terminal.games.frigates.chart import BOW, Chart, grid
from fragata_client.terminal.games.melee.scenes import Scene
from fragata_shared.melee.sea import SQUARE, Sea
from fragata_shared.melee.wire import Round, Ship

Marks = dict[str, tuple[str, str]]

#: By seat. The viewer's own ship has the accent instead.
COLOURS = ("#6cb6e8", "#ff8f80", "#7fd6a4", "#d3a6ff", "#ff9ed2", "#5fe0e0", "#e6edf3", "#ff9f45")
GHOST_BOW = {"N": "△", "E": "▷", "S": "▽", "W": "◁"}
ISLAND, STORM, NEXT_STORM = ("▓▓▓", "#8fae6b"), ("≈≈≈", "#9d8fd6"), (" ~ ", "#9d8fd6")
IN_STORM = " on #2c2850"
#: With more ships afloat, their lines of fire would cover the sea.
MOST_LINES_OF_FIRE = 4


class SeaChart(Chart):
    def draw(self, sea: Sea, round: int, marks: Marks, title: str, *, forecast: bool = True) -> None:
        storm, coming = sea.storm(round), sea.storm(round + 1) if forecast else 0
        drawn = dict.fromkeys(sea.islands, ISLAND) | marks
        for square in (SQUARE[col, row] for col in range(sea.size) for row in range(sea.size)):
            if sea.ring(square) < storm:
                text, style = drawn.get(square, STORM)
                drawn[square] = text, style + IN_STORM
            elif sea.ring(square) < coming:
                drawn.setdefault(square, NEXT_STORM)
        self.styles.width, self.styles.height = 3 * sea.size + 5, sea.size + 3
        self.update(grid(drawn, sea.size))
        self.border_title, self.border_subtitle = title, self._forecast(sea, round) if forecast else ""

    def _forecast(self, sea: Sea, round: int) -> str:
        storm = sea.storm(round)
        if storm >= sea.size // 2:
            return self.t("melee.terminal.storm.all")
        grows = round + 1
        while sea.storm(grows) == storm:
            grows += 1
        if grows == round + 1:
            return self.t("melee.terminal.storm.next")
        return self.t("melee.terminal.storm." + ("grows" if storm else "comes"), round=grows)


def colour(seat: str, you: str | None) -> str:
    return "$accent" if seat == you else COLOURS[int(seat) - 1]


def badge(seat: str, ship: Ship, you: str | None, sign: str = "") -> tuple[str, str]:
    """`sign` says what is happening to her."""
    text = f"{seat}{BOW[ship.heading] if ship.armour else '✕'}{sign or ('◆' if seat == you else ' ')}"
    return text, f"{'bold reverse ' if ship.armour or sign else ''}{colour(seat, you)}"


def scene_marks(scene: Scene, you: str | None) -> Marks:
    # A wreck is drawn first, since a ship may sail over it.
    marks = {ship.square: badge(seat, ship, you) for seat, ship in scene.ships.items() if not ship.armour}
    marks |= {square: (" ○ ", colour(seat, you)) for seat, square in scene.wakes.items()}
    signs = dict.fromkeys(scene.stopped, "#") | dict.fromkeys(scene.battered, "≈")
    for shot in sorted(scene.shots, key=lambda shot: (shot.damage > 0, shot.rake)):
        across = scene.ships[shot.seat].heading in "NS"
        line = ("═══", " ║ ") if shot.hit else ("───", " │ ")
        style = ("bold " if shot.hit else "") + colour(shot.seat, you)
        marks |= dict.fromkeys(shot.lane, (line[not across], style))
        if shot.hit:
            signs[shot.hit] = "‼" if shot.rake else "!"
    for seat, ship in scene.ships.items():
        if ship.armour or seat in scene.sunk:
            marks[ship.square] = badge(seat, ship, you, signs.get(seat, ""))
    for shot in scene.shots:
        if shot.hit:
            square = scene.ships[shot.hit].square
            marks[square] = marks[square][0], "bold reverse #ff4d4d"
    return marks


def planning_marks(sea: Sea, ships: Mapping[str, Ship], you: str | None, plan: Round | None) -> Marks:
    afloat = {seat: ship for seat, ship in ships.items() if ship.armour}
    marks: Marks = {}
    for seat, ship in afloat.items() if len(afloat) <= MOST_LINES_OF_FIRE else ():
        if seat != you:
            marks |= dict.fromkeys(_reach(sea, ship), (" × ", colour(seat, you)))
    if not (you and plan):
        return marks | {ship.square: badge(seat, ship, you) for seat, ship in afloat.items()}
    own, end = afloat[you], plan.beats[-1].ships[you]
    ghost = Ship(end.square, end.heading, own.armour, own.build)
    if len(plan.orders[you]) < own.build.actions:
        marks |= dict.fromkeys(_reach(sea, ghost), (" + ", "$accent"))
    marks |= {beat.ships[you].square: (" ○ ", "bold $accent") for beat in plan.beats}
    # Backwards, so that a square shows the first shot that crosses it.
    lanes: Marks = {}
    for number, beat in reversed(list(enumerate(plan.beats, 1))):
        line = "─" if beat.ships[you].heading in "NS" else "│"
        for shot in beat.shots:
            lanes |= dict.fromkeys(shot.lane, (f"{line}{number}{line}", "bold $accent"))
    marks |= lanes
    for seat, ship in afloat.items():
        marks[ship.square] = badge(seat, ship, you, "+" if ship.square in lanes and seat != you else "")
    if ghost != own:
        bow = GHOST_BOW[ghost.heading]
        # On a ship's square the ghost is only a sign, so that the ship is not lost from sight.
        taken = any(ship.square == ghost.square for ship in afloat.values())
        text, style = marks[ghost.square]
        marks[ghost.square] = (text[:2] + bow, style) if taken else (f"({bow})", "bold $accent")
    return marks


def _reach(sea: Sea, ship: Ship) -> list[str]:
    return [square for lane in sea.lanes(ship.square, ship.heading, ship.build.range) for square in lane]
