"""Draws a state's plain board: whose turn it is, the lines, the grid and the choices."""

from typing import Any, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content

from fragata_client import State
from fragata_client.locales import printable
from fragata_client.terminal.games.plain.cells import Cells
from fragata_client.terminal.kit import Board, Countdown, Words, occupant_name
from fragata_shared import board as wire
from fragata_shared.board import Cell
from fragata_shared.text import plain

NUMBER_KEYS = "123456789"
WIDEST_CELL = 20
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def share_out(space: int, wants: list[int]) -> list[int]:
    """The small get all that they want, and the large share the rest evenly."""
    given = [0] * len(wants)
    for served, at in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
        given[at] = min(wants[at], space // (len(wants) - served))
        space -= given[at]
    return given


class PlainBoard(Board, can_focus=True):
    DEFAULT_CSS = """
    PlainBoard {
        padding: 0 1;
        #turn { width: 1fr; height: 1; color: $text-muted; text-wrap: nowrap; text-overflow: ellipsis; }
        #turn.yours { color: $accent; text-style: bold; }
        #parts { height: 1fr; align-vertical: middle; }
        #parts > * { margin-top: 1; }
        #text { align-horizontal: center; scrollbar-size-vertical: 1; }
        #lines { width: auto; max-width: 100%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step('up')", "key.move", key_display="←↑↓→"),
        *(Binding(key, f"step('{key}')") for key in ("down", "left", "right")),
        Binding("enter", "choose", "key.choose"),
        Binding("space", "choose"),
        *(Binding(key, f"number({at})") for at, key in enumerate(NUMBER_KEYS)),
        Binding("pageup", "scroll_text(-1)"),
        Binding("pagedown", "scroll_text(1)"),
    ]

    _board = wire.Board()
    _may_move = False

    def compose(self) -> ComposeResult:
        self._grid, self._choices = Cells(centred=True), Cells(centred=False)
        #: The one that has the cursor: none until there has been a move to make.
        self._part: Cells | None = None
        #: The one where the player last put it.
        self._preferred = self._grid
        self._grid.display = self._choices.display = False
        with HorizontalGroup():
            yield Words(id="turn")
            yield Countdown()
        with Vertical(id="parts"):
            with VerticalScroll(id="text", can_focus=False):
                yield Words(id="lines")
            yield from (self._grid, self._choices)

    def show(self, state: State) -> None:
        if not self.has_focus and self.screen.focused is None:
            self.screen.set_focus(self, scroll_visible=False)
        self._board = state.board or wire.Board()
        self._may_move = state.status == "playing" and "move" in state.can
        turn = self.query_one("#turn", Words)
        turn.update(self._whose_turn(state))
        if state.you in state.awaited and not turn.has_class("yours"):
            self.page.say()  # it may still say that it is someone else's turn
        turn.set_class(state.you in state.awaited, "yours")
        self.query_one(Countdown).count_from(state.remaining)
        self._draw()

    def _whose_turn(self, state: State) -> str:
        if state.status != "playing" or not state.awaited:
            return ""
        if state.you in state.awaited:
            return self.t("plain.your_turn")
        names = (occupant_name(self.t, state.seats.get(seat)) for seat in state.awaited)
        return self.t("plain.waiting_for", names=", ".join(names))

    def _say(self, text: wire.Text) -> str:
        if isinstance(text, str):
            return printable(text)
        seats = self.room.state.seats
        names = {value: occupant_name(self.t, seats.get(seat)) for value, seat in text.players.items()}
        return printable(self.t(text.key, **(text.values | names)))

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        board, (width, height) = self._board, self.size
        width = max(width - 1, 8)  # beside a scroll bar
        text = Content("\n".join(map(self._say, board.lines)))
        grid = [[self._offered(plain(cell.text), cell.move) for cell in row] for row in board.grid if row]
        cell_width = min(max([1, *(cell_len(cell.text) for row in grid for cell in row)]), WIDEST_CELL)
        choices, choice_width = self._choice_rows(width)

        bare, ruled = (Cells.measure(grid, cell_width, ruled=each) for each in (False, True))
        wants = [
            text.get_height({}, width) if board.lines else 0,
            bare.height + (bare.width > width),
            len(choices),
        ]
        space = max(height - 1 - sum(map(bool, wants)), len(wants))  # less the heading and the margins
        with_rules = bool(grid) and ruled.width <= width and wants[0] + ruled.height + wants[2] <= space
        if with_rules:
            wants[1] = ruled.height
        parts = self.query_one("#text"), self._grid, self._choices
        for part, lines in zip(parts, share_out(space, wants), strict=True):
            part.styles.height, part.display = lines, bool(lines)
        self.query_one("#lines", Words).update(text)
        self._grid.show(grid, cell_width, ruled=with_rules)
        self._choices.show(choices, choice_width)
        # The cursor goes to where the moves are, and stays put while there are none.
        playable = (part for part in (self._preferred, self._grid, self._choices) if _has_moves(part))
        self._point_at(next(playable, self._part) if self._may_move else None)

    def _offered(self, text: str, move: Any) -> Cell:
        return Cell(text, move if self._may_move else None)

    def _choice_rows(self, width: int) -> tuple[list[list[Cell]], int]:
        """As many to a row as fit."""
        cells = []
        for at, choice in enumerate(self._board.choices):
            number = (f"{NUMBER_KEYS[at]}." if at < len(NUMBER_KEYS) else "  ") + " "
            label = (number if self._may_move else "") + plain(self._say(choice.label))
            cells.append(self._offered(label, choice.move))
        text_width = min(max([1, *(cell_len(cell.text) for cell in cells)]), width - 2)
        across = width // (text_width + 2)
        return [cells[at : at + across] for at in range(0, len(cells), across)], text_width

    def _point_at(self, chosen: Cells | None) -> None:
        self._part = chosen
        for part in (self._grid, self._choices):
            part.has_cursor = part is chosen
            part.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":  # with nothing to choose, Enter is left for starting the next round
            return self._part is not None and _has_moves(self._part)
        return action != "step" or bool(self._grid.rows or self._choices.rows)

    def action_step(self, arrow: str) -> None:
        part, (down, right) = self._part, ARROWS[arrow]
        if part is None or not part.rows:
            (self._grid if self._grid.rows else self._choices).scroll_relative(4 * right, down, animate=False)
            return
        row, column = part.place
        other = self._choices if part is self._grid else self._grid
        at_the_edge = row + down == (len(part.rows) if part is self._grid else -1)
        if at_the_edge and (_has_moves(other) or (other.rows and (other.max_scroll_x or other.max_scroll_y))):
            part = other
        else:
            part.go(row + down, column + right)
        self._preferred = part
        self._point_at(part)
        part.reveal()

    def action_scroll_text(self, pages: int) -> None:
        text = self.query_one("#text")
        text.scroll_relative(y=pages * text.size.height, animate=False)

    def action_choose(self) -> None:
        if self._part is not None:
            self._play(self._part.move)

    def action_number(self, at: int) -> None:
        if at < len(self._board.choices):
            self._play(self._board.choices[at].move)

    def on_cells_clicked(self, event: Cells.Clicked) -> None:
        cells = event.cells
        cells.go(*event.place)
        if self._may_move:
            self._preferred = cells
            self._point_at(cells)
        if cells.place == event.place:  # a new state may have come in between
            self._play(cells.move)

    def _play(self, move: Any) -> None:
        state = self.room.state
        if state.result:
            return
        if not self._may_move:
            self.page.say(self.t("error.not_seated"), error=True)
        elif not self.room.connected:  # it would be played later, on a board that the player has not seen
            self.page.say(self.t("link.down"), error=True)
        elif move is None:
            early = state.awaited and state.you not in state.awaited
            self.page.say(self.t("error.not_your_turn" if early else "plain.no_move"), error=True)
        else:
            self.send(move)


def _has_moves(part: Cells) -> bool:
    return any(cell.move is not None for row in part.rows for cell in row)
