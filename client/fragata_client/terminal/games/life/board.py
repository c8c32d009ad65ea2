"""What Life's keys do."""

import asyncio
import gzip
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.events import Paste
from textual.widget import Widget

from fragata_client.terminal.games.life import controls, status
from fragata_client.terminal.games.life.fields import RuleFields
from fragata_client.terminal.games.life.files import format_of, read_board
from fragata_client.terminal.games.life.forms import BoardForm, Question
from fragata_client.terminal.games.life.library import LibraryScreen
from fragata_client.terminal.games.life.panel import Panel, Plan, show_on
from fragata_client.terminal.games.life.pen import ARROWS
from fragata_client.terminal.kit import Field
from fragata_client.terminal.session import Play
from fragata_client.terminal.widgets.choice import Choice
from fragata_client.terminal.widgets.dialogs import Confirm
from fragata_client.terminal.widgets.fields import file_field
from fragata_client.terminal.widgets.saving import SaveFile
from fragata_shared.codec import convert
from fragata_shared.life.wire import (
    MAX_JUMP,
    MAX_PLANE_GENERATION,
    MAX_PLANE_SPEED,
    MAX_SPEED,
    SEAT,
    Library,
    LibraryPattern,
)

SPEEDS = (0.5, 1, 2, 5, 10, 20, 30, 100, 300, 1000, 10_000, MAX_SPEED)
PLANE_SPEEDS = (0.5, *(2**power for power in range(MAX_PLANE_SPEED.bit_length())))
#: Any faster, and frames would skip generations.
EVERY_STEP_SPEED = 10
#: The most cells of a board that surely fit a macrocell file.
MACROCELL_BOARD = 2048**2
SHOWS = ("all", "step", "ends", "last")
WHILE_DRAWING = ("zoom_in", "zoom_out", "undo", "redo")


class LifeBoard(Panel, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *controls.bindings(),
        *(Binding(key, f"pan({down}, {right})") for key, (down, right) in ARROWS.items()),
        *(Binding(f"shift+{key}", f"pan({down * 8}, {right * 8})") for key, (down, right) in ARROWS.items()),
        Binding("m", "controls", "life.terminal.key.controls"),
    ]
    REPEATING = ("n", "b", "plus", "equals_sign", "minus", "less_than_sign", "greater_than_sign")

    _library: Library | None = None
    _last_plan = Plan(10, "all")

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

    def _go(self, move: dict[str, Any]) -> None:
        self.queue(lambda: self._leave_plan(move))

    async def _leave_plan(self, move: dict[str, Any]) -> None:
        await self.room.move(move)
        self.plan = None
        if "load" in move:
            self.plane.zoom = None
        self.redraw()

    def action_run(self) -> None:
        """A run of some turns goes on to its goal, after a pause or at another speed."""
        plan, goal = self.plan, self.view.goal
        if goal is None or self.view.generation >= goal:
            self._go({"run": self.speed})
        elif plan and plan.show == "step":
            self.action_step()
        else:
            self.send({"run": self.top_speed if plan and plan.hides_steps else self.speed, "until": goal})

    def action_pause(self) -> None:
        self.send({"pause": True})

    def action_step(self) -> None:
        async def step() -> None:
            plan = self.plan
            if not (plan and plan.show == "step"):
                await self._leave_plan({"step": 1})
            elif self.room.state.view["generation"] < plan.turns:
                await self.room.move({"step": 1})

        self.queue(step)

    def action_back(self) -> None:
        self._go({"step": -1})

    def action_reset(self) -> None:
        self._unless_it_discards(0, "life.reset", lambda: self._go({"reset": True}))

    def action_undo(self) -> None:
        self.queue(lambda: self._take_back("undo", "life.terminal.undone"))

    def action_redo(self) -> None:
        self.queue(lambda: self._take_back("redo", "life.terminal.redone"))

    async def _take_back(self, way: str, text: str) -> None:
        kind = self.room.state.view[way]
        await self._leave_plan({way: True})
        self.page.say(self.t(text, kind=kind or ""))

    def _loss(self, generation: int) -> str:
        """What a change at that generation would discard, if anything."""
        return self.t("life.discards", generation=generation) if self.view.last_edit > generation else ""

    def _unless_it_discards(self, generation: int, heading: str, go_ahead: Callable[[], None]) -> None:
        if loss := self._loss(generation):
            Confirm(self.t(heading), loss).then(go_ahead)
        else:
            go_ahead()

    @property
    def _speeds(self) -> tuple[float, ...]:
        return PLANE_SPEEDS if self.endless else SPEEDS

    def action_faster(self) -> None:
        self._set_speed(min((speed for speed in self._speeds if speed > self.speed), default=self.speed))

    def action_slower(self) -> None:
        self._set_speed(max((speed for speed in self._speeds if speed < self.speed), default=self.speed))

    def _set_speed(self, speed: float) -> None:
        self.speed = speed
        self.redraw()
        if self.view.running:
            self.action_run()

    def _ask(
        self, topic: str, accept: Callable[[], Awaitable[object]], *fields: Widget, loss: str = ""
    ) -> None:
        self.app.push_screen(Question(topic, accept, *fields, warning=loss))

    async def _fetch_library(self) -> Library:
        self._library = self._library or convert(await self.stay.client.game(self.state.game), Library)
        return self._library

    def _with_library(self, then: Callable[[Library], object]) -> None:
        async def fetch() -> None:
            then(await self._fetch_library())

        if self._library:
            then(self._library)
        else:
            self.page.attempt(fetch)

    def action_turns(self) -> None:
        def ask(library: Library) -> None:
            t, last = self.t, self._last_plan
            turns, rule = Field(t("life.turns"), str(last.turns)), RuleFields(self.view.rule, library.rules)
            shows = {show: (t(f"life.terminal.show.{show}"), "") for show in SHOWS}
            show = Choice(t("life.terminal.show"), shows, last.show, id="show")

            async def start() -> None:
                await self._start(Plan(turns.whole(0, MAX_JUMP), show.value), rule.rule())

            self._ask("turns", start, turns, show, rule, loss=self._loss(0))

        self._with_library(ask)

    async def _start(self, plan: Plan, rule: str) -> None:
        # It waits at the original board, which has to be on the screen first.
        await self.room.move({"rerun": {"turns": plan.turns, "show": "step", "rule": rule or None}})
        self.plan, self._last_plan = None, plan
        await self.room.until(lambda _: self.picture and self.picture.generation == 0)
        if original := self.picture:
            self.first.caption = f"{self.t('life.generation')} 0"
            show_on(self.first, original)
            show_on(self.canvas, original)
        if plan.show == "all":
            self.speed = min(self.speed, EVERY_STEP_SPEED)
        self.plan = plan
        self.redraw()
        if plan.show != "step" and plan.turns:
            await self.room.move(
                {"run": self.top_speed if plan.hides_steps else self.speed, "until": plan.turns}
            )

    def action_goto(self) -> None:
        field = Field(self.t("life.generation"), str(self.view.reached))
        furthest = MAX_PLANE_GENERATION if self.endless else MAX_JUMP
        self._ask("goto", lambda: self._leave_plan({"goto": field.whole(0, furthest)}), field)

    def action_rule(self) -> None:
        def ask(library: Library) -> None:
            rule = RuleFields(self.view.rule, library.rules)
            self._ask(
                "rule",
                lambda: self._leave_plan({"rule": rule.rule()}),
                rule,
                loss=self._loss(self.view.generation),
            )

        self._with_library(ask)

    def action_new(self) -> None:
        def ask(library: Library) -> None:
            form = BoardForm(library)
            self._ask("new", lambda: self._leave_plan({"load": form.options()}), form)

        self._with_library(ask)

    def action_load(self) -> None:
        field = file_field(self.t("life.terminal.file"))

        async def load() -> None:
            await self._load(file=await asyncio.to_thread(read_board, field.text))

        self._ask("load", load, field)

    def on_paste(self, event: Paste) -> None:
        if self.check_action("load", ()):
            self._confirm("new", lambda: self._load(pattern=event.text))

    async def _load(self, **source: str | bytes) -> None:
        """On the plane, if the server has one and the pattern does not call for a board."""
        endless = {"endless": True} if (await self._fetch_library()).endless else {}
        await self._leave_plan({"load": {**source, **endless}})

    def action_no_edges(self) -> None:
        self._confirm("no_edges", lambda: self._leave_plan({"edges": "none"}))

    def action_copy(self) -> None:
        async def copy() -> None:
            view, state = self.view, self.state
            form = "mc" if (view.rows or 0) * (view.cols or 0) <= MACROCELL_BOARD else "cells"
            record = await self.stay.client.download(state.code, form)
            options = {"file": await asyncio.to_thread(gzip.compress, record, 6), "edges": view.edges}
            await self.fragata.introduce()
            await self.fragata.play(Play(state.game, options, self.stay.server))

        question = Confirm(
            self.t("life.terminal.do.copy"), self.t("life.terminal.do.copy.note", code=self.state.code)
        )
        question.then(lambda: self.page.attempt(copy, self.t("link.connecting")))

    def action_comments(self) -> None:
        self.app.push_screen(controls.CommentsScreen(status.title(self.t, self.view), self.view.comments))

    def action_save(self) -> None:
        SaveFile(self.stay, "life.terminal.do.save", f"life-{self.view.generation}.rle", format_of).ask(
            self.page
        )

    def action_draw(self, pattern: LibraryPattern | None = None) -> None:
        def take() -> None:
            self.plan = None
            self.redraw()
            self.pen.take(pattern)

        self._unless_it_discards(self.view.generation, "life.change_past", take)

    def action_library(self) -> None:
        def chosen(answer: tuple[LibraryPattern, bool] | None) -> None:
            if answer and answer[1]:
                self._confirm("new", lambda: self._load(library=answer[0].id))
            elif answer:
                self.action_draw(answer[0])

        self._with_library(lambda library: self.app.push_screen(LibraryScreen(library.patterns), chosen))

    def action_clear(self) -> None:
        view = self.view
        blank = {"rows": view.rows, "cols": view.cols, "rule": view.rule, "edges": view.edges, "density": 0}
        self._confirm("clear", lambda: self._leave_plan({"load": blank}))

    def _confirm(self, topic: str, work: Callable[[], Awaitable[object]]) -> None:
        question = Confirm(self.t(controls.CONTROLS[topic].label), self.t(f"life.terminal.do.{topic}.note"))
        question.then(lambda: self.queue(work))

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
