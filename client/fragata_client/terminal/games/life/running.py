"""The keys that move through the generations."""

from fragata_client.terminal.games.life.commands import Commands
from fragata_client.terminal.games.life.display import Plan, show_on
from fragata_client.terminal.games.life.fields import RuleFields
from fragata_client.terminal.kit import Field
from fragata_client.terminal.widgets.choice import Choice
from fragata_shared.life.wire import (
    MAX_JUMP,
    MAX_PLANE_GENERATION,
    MAX_PLANE_SPEED,
    MAX_SPEED,
    Library,
)

SPEEDS = (0.5, 1, 2, 5, 10, 20, 30, 100, 300, 1000, 10_000, MAX_SPEED)
PLANE_SPEEDS = (0.5, *(2**power for power in range(MAX_PLANE_SPEED.bit_length())))
#: Any faster, and frames would skip generations.
EVERY_STEP_SPEED = 10
SHOWS = ("all", "step", "ends", "last")


class Running(Commands):
    _last_plan = Plan(10, "all")

    def action_run(self) -> None:
        """A run of some turns goes on to its goal, after a pause or at another speed."""
        plan, goal = self.plan, self.view.goal
        if goal is None or self.view.generation >= goal:
            self._queue_move({"run": self.speed})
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
                await self._move({"step": 1})
            elif self.room.state.view["generation"] < plan.turns:
                await self.room.move({"step": 1})

        self.queue(step)

    def action_back(self) -> None:
        self._queue_move({"step": -1})

    def action_reset(self) -> None:
        self._unless_it_discards(0, "life.reset", lambda: self._queue_move({"reset": True}))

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

    def action_turns(self) -> None:
        def ask(library: Library) -> None:
            t, last = self.t, self._last_plan
            turns, rule = Field(t("life.turns"), str(last.turns)), RuleFields(self.view.rule, library.rules)
            shows = {show: (t(f"life.terminal.show.{show}"), "") for show in SHOWS}
            show = Choice(t("life.terminal.show"), shows, last.show, id="show")

            async def start() -> None:
                await self._start(Plan(turns.whole(0, MAX_JUMP), show.value), rule.rule())

            self._ask("turns", start, turns, show, rule, loss=self._what_is_lost(0))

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
        field = Field(self.t("life.generation"), str(self.view.reached), limit=30)
        furthest = MAX_PLANE_GENERATION if self.endless else MAX_JUMP
        self._ask("goto", lambda: self._move({"goto": field.whole(0, furthest)}), field)
