"""Life's board: which keys work when, and those for the view and for the room."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from fragata_client.terminal.games.life import controls, status
from fragata_client.terminal.games.life.editing import Editing
from fragata_client.terminal.games.life.pen import ARROWS
from fragata_client.terminal.games.life.running import Running
from fragata_shared.life.wire import (
    SEAT,
)

WHILE_DRAWING = ("zoom_in", "zoom_out", "undo", "redo")


class LifeBoard(Running, Editing, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *controls.bindings(),
        *(Binding(key, f"pan({down}, {right})") for key, (down, right) in ARROWS.items()),
        *(Binding(f"shift+{key}", f"pan({down * 8}, {right * 8})") for key, (down, right) in ARROWS.items()),
        Binding("m", "controls", "life.terminal.key.controls"),
    ]
    REPEATING = (
        "full_stop",
        "comma",
        "n",
        "b",
        "plus",
        "equals_sign",
        "minus",
        "less_than_sign",
        "greater_than_sign",
    )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.pen.display and action not in WHILE_DRAWING:
            return False
        if action not in controls.CONTROLS:
            return True
        state, running = self.state, self.view.running
        live = state.status != "over"
        allowed = {
            "anyone": True,
            "mover": self.may_move,
            "owner": live and state.owner,
            "driver": live and state.you is not None,
        }
        applies = {
            "run": not running,
            "pause": running,
            "undo": self.view.undo is not None,
            "redo": self.view.redo is not None,
            "follow": self.endless and state.you is None,
            "comments": bool(self.view.comments),
            "no_edges": not self.endless,
            "invite": live,
            "sign_in": live and state.shared and self.stay.name is None,
            "share": "share" in state.can and not state.shared,
            "unshare": state.shared,
            "hand_over": state.seats[SEAT] is not None and SEAT not in state.offered,
        }
        return allowed[controls.CONTROLS[action].who] and applies.get(action, True)

    def action_controls(self) -> None:
        async def chosen(action: str | None) -> None:
            if action:
                await self.run_action(action)

        actions = [action for action in controls.CONTROLS if self.check_action(action, ())]
        self.app.push_screen(controls.ControlsScreen(actions), chosen)

    def action_comments(self) -> None:
        self.app.push_screen(controls.CommentsScreen(status.title(self.t, self.view), self.view.comments))

    def action_pan(self, down: int, right: int) -> None:
        for canvas in (self.first, self.canvas):
            canvas.pan(down, right)

    def action_zoom_in(self) -> None:
        for canvas in (self.first, self.canvas):
            canvas.zoom_by(1)

    def action_zoom_out(self) -> None:
        for canvas in (self.first, self.canvas):
            canvas.zoom_by(-1)

    def action_fit(self) -> None:
        for canvas in (self.first, self.canvas):
            canvas.fit()

    def action_follow(self) -> None:
        self.plane.follow()

    def action_text(self) -> None:
        for canvas in (self.first, self.canvas):
            canvas.toggle_text()

    async def action_invite(self) -> None:
        await self.page.run_action("link")

    def action_sign_in(self) -> None:
        async def enter() -> None:
            await self.fragata.enter(self.stay.server, self.state.code, await self.fragata.introduce())

        self.page.attempt(enter, self.t("link.connecting"))

    def action_share(self) -> None:
        self.queue(lambda: self.room.command("configure", shared=True))

    def action_unshare(self) -> None:
        self.queue(lambda: self.room.command("configure", shared=False))

    def action_hand_over(self) -> None:
        self._confirm("hand_over", lambda: self.room.open_seat(SEAT))

    def action_stand(self) -> None:
        self.queue(self.room.stand)

    def action_close(self) -> None:
        self._confirm("close", self.room.resign)
