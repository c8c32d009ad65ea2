"""The battle: planning and sealing orders, and watching each round play."""

import contextlib
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key
from textual.timer import Timer

from fragata_client import Refusal, State
from fragata_client.terminal.games.frigates.helm import NOT_SKIPPING, Helm, order_keys
from fragata_client.terminal.games.melee.chart import SeaChart, planning_marks, scene_marks
from fragata_client.terminal.games.melee.commentary import commentary, progress, ship_name
from fragata_client.terminal.games.melee.fleet import fleet, places, podium, standings
from fragata_client.terminal.games.melee.log import MeleeLog
from fragata_client.terminal.games.melee.playback import Playback
from fragata_client.terminal.games.melee.scenes import Scene, plan
from fragata_client.terminal.kit import Board, Countdown, Words
from fragata_client.terminal.wording import series
from fragata_shared.codec import convert
from fragata_shared.frigates.sailing import check_orders
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import BattleView, Replay, Round


class MeleeBattle(Helm):
    DEFAULT_CSS = """
    MeleeBattle { align-horizontal: center; }
    MeleeBattle > * { max-width: 100; }
    MeleeBattle > #above { height: 17; }
    MeleeBattle > #below { height: 1fr; padding: 0 1; }
    MeleeBattle #left { width: auto; }
    MeleeBattle #legend { width: 35; padding-left: 1; color: $text-muted; }
    MeleeBattle #fleet { margin-left: 1; text-wrap: nowrap; }
    MeleeBattle #podium { height: 1fr; content-align: center middle; }
    MeleeBattle #helm { width: 1fr; }
    MeleeBattle Countdown { text-style: bold; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "send", "melee.terminal.key.seal")]

    view: BattleView
    state: State

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self.orders: list[str] = []
        self.playback = Playback()
        #: The round and the seat that `orders` are for.
        self._planning: tuple[int, str | None] | None = None
        self._asked_to_hold = self._fetching = False
        #: Who sat where and who had resigned, when the log last asked about the past.
        self._crew: object = None
        #: Whether a watcher is owed even the rounds before the first state of the battle.
        self.from_start = board.stay.from_start or board.room.state.status == "waiting"
        self._next_scene: Timer | None = None
        self._last_call: Timer | None = None

    def compose(self) -> ComposeResult:
        self._log = MeleeLog()
        self._log.border_title = self.t("frigates.log")
        with Horizontal(id="above"):
            with Vertical(id="left"):
                yield SeaChart()
                yield Words(id="legend")
            with Vertical():
                yield Words(id="fleet")
                yield self._log
                yield Words(id="podium")
        with Horizontal(id="below"):
            yield Words(id="helm")
            yield Countdown()

    @property
    def sea(self) -> Sea:
        return Sea(self.view.size, self.view.islands)

    @property
    def afloat(self) -> bool:
        """Whether the viewer has orders to give."""
        ship = self.view.ships.get(self.state.you or "")
        return self.state.status == "playing" and ship is not None and ship.armour > 0

    def show(self, state: State, view: BattleView) -> None:
        playback = self.playback
        arriving = self._planning is None and not (self.from_start and state.you is None)
        self.state, self.view = state, view
        if (crew := (state.seats, view.resigned)) != self._crew:
            self._crew = crew
            self.run_worker(self._fetch_captains(), group="captains", exclusive=True)
        if (view.round, state.you) != self._planning:
            self._planning, self._asked_to_hold = (view.round, state.you), False
            self.orders = list(view.orders or ())
        self.query_one(Countdown).count_from(state.remaining)
        if self._last_call:
            self._last_call.stop()
        if state.remaining and state.remaining > self.timings.seal_before:
            self._last_call = self.set_timer(
                state.remaining - self.timings.seal_before, self._seal_as_they_stand
            )
        if view.last and view.last.round > playback.latest:
            playback.add(view.last)
            if not playback.complete and not self._fetching:
                self._fetching = True
                self.run_worker(self._fetch_missed_rounds())
            hurried = state.remaining if self.afloat else None
            # Whoever comes after the end is told it at once, and a running clock is not spent on old news.
            if arriving and (state.status == "over" or hurried):
                self._skip(playback.latest)
            elif arriving or self.afloat:  # the clock does not wait for older rounds
                self._skip(playback.latest - 1)
            elif not playback.scene:
                self._advance()
        self.draw()

    async def _fetch_captains(self) -> None:
        """A state names only the present captains, and does not say when one resigned."""
        if self.view.last or self.view.resigned:
            with contextlib.suppress(Refusal):
                self._log.learn(convert(await self._board.stay.client.ask(self.state.code, "replay"), Replay))
                self.draw()

    async def _fetch_missed_rounds(self) -> None:
        """A state has only the last round. Without the others, the playback jumps to it."""
        with contextlib.suppress(Refusal):
            while not self.playback.complete:
                rounds = convert(await self._board.stay.client.ask(self.state.code, "replay"), Replay).rounds
                # A later one must wait for its state.
                for played in rounds[: self.playback.latest]:
                    self.playback.add(played)
                if not rounds:
                    break
        self._fetching = False
        if not (self.playback.scene or self.playback.spoils_nothing):
            self._advance()
        self.draw()

    def _advance(self) -> None:
        if not (self.playback.advance() or self._fetching):
            self.playback.skip(self.playback.latest - 1)
        self._hold_scene()

    def _skip(self, through: int) -> None:
        self.playback.skip(through)
        self._hold_scene()

    def _hold_scene(self) -> None:
        if self._next_scene:
            self._next_scene.stop()
        if scene := self.playback.scene:
            self._next_scene = self.set_timer(scene.seconds(self.timings), self._advance)
        else:
            self.post_message(Board.Settled())
        self.draw()

    def on_key(self, event: Key) -> None:
        if self.playback.scene and event.key not in NOT_SKIPPING:
            self._skip(self.playback.latest if event.key in ("end", "escape") else self.playback.round)
            # These were pressed to skip. So was `w` with no ship to steer, when it would save the record.
            if event.key in ("enter", "space", "escape") or (event.key == "w" and not self.afloat):
                event.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._planning is None:
            return False
        if action == "replay":
            return self.playback.latest > 0 and not self.playback.scene
        if action in ("order", "undo", "send"):
            return self.afloat and not self.playback.scene and not (action == "send" and self._sealed)
        return True

    def action_order(self, order: str) -> None:
        try:
            check_orders([*self.orders, order], self.view.ships[self.state.you or ""].build.actions)
        except Refusal as refusal:
            self._board.page.refuse(refusal)
        else:
            self._queue([*self.orders, order])

    def action_undo(self) -> None:
        self._queue(self.orders[:-1])

    def _queue(self, orders: list[str]) -> None:
        self.orders, self._asked_to_hold = orders, False
        self._board.page.say()
        self.draw()

    @property
    def _sealed(self) -> bool:
        return self.view.orders == tuple(self.orders)

    def action_send(self) -> None:
        if self.orders or self._asked_to_hold:
            self._board.send({"round": self.view.round, "orders": list(self.orders)})
        else:
            self._asked_to_hold = True
            self._board.page.say(self.t("melee.terminal.hold_anyway"))

    def _seal_as_they_stand(self) -> None:
        """Orders that are sealed already stay, since a change to them may be half made."""

        async def seal(move: object) -> None:
            with contextlib.suppress(Refusal):  # too late: the ship holds, as she would have anyway
                await self._board.room.move(move)

        if self.afloat and self.orders and self.view.orders is None:
            self.run_worker(seal({"round": self.view.round, "orders": list(self.orders)}))

    def action_replay(self) -> None:
        self.playback.repeat()
        self._hold_scene()

    def draw(self) -> None:
        t, state, view, scene = self.t, self.state, self.view, self.playback.scene
        if not (scene or self.playback.spoils_nothing):  # the first round is still being fetched
            return
        you, sea = state.you, self.sea
        ended = state.status == "over" and not scene
        planned = plan(sea, view.round, you, view.ships[you], self.orders) if you and self.afloat else None
        if scene:
            marks = scene_marks(scene, you)
        elif ended:
            ships = view.last.ships if view.last else view.ships
            marks = scene_marks(Scene(view.round, {seat: view.ships[seat] for seat in ships}), you)
        else:
            marks = planning_marks(sea, view.ships, you, planned)
        number = scene.round if scene else view.round
        self.query_one(SeaChart).draw(sea, number, marks, t("melee.round", round=number), forecast=not ended)
        legend = (
            t("melee.terminal.legend.playback") if scene else t("melee.terminal.legend") if planned else ""
        )
        self.query_one("#legend", Words).update(legend)
        away = self._board.room.presence.away
        ships_list = standings(t, state, view) if ended else fleet(t, state, view, scene, away)
        self.query_one("#fleet", Words).update(ships_list)
        crowned = ended and len(view.ships) > 2
        self._log.display, self.query_one("#podium").display = not crowned, crowned
        if crowned:
            self.query_one("#podium", Words).update(podium(t, state, places(view)))
        self._log.show(state, self.playback.seen(), self.playback.spoils_nothing)
        if state.status != "over":  # or it would tell the result early
            self._log.border_subtitle = series(t, state)
        self.query_one("#helm", Words).update(Content("\n").join(self._helm(planned)))
        self.refresh_bindings()

    def _helm(self, planned: Round | None) -> list[Content]:
        t, state, playback = self.t, self.state, self.playback
        if scene := playback.scene:
            skip = t("frigates.skip" if self.afloat else "melee.terminal.skip")
            heading = progress(t, scene).truncate(20, pad=True) + Content.styled(skip, "$text-muted")
            return [heading, commentary(t, state, scene)]
        if state.status == "over":
            return [Content.styled(t("melee.terminal.replay_note"), "$text-muted")] if playback.latest else []
        names = ", ".join(ship_name(t, state, seat) for seat in state.awaited if seat != state.you)
        waiting = t("melee.terminal.planning", names=names) if names else ""
        if not (planned and state.you):
            sunk = ""
            if state.you:
                place = t("melee.place", rank=places(self.view)[state.you], count=len(self.view.ships))
                sunk = f"{t('error.ship_sunk')} {place}"
            return [Content(line) for line in (sunk, waiting) if line]
        if self._sealed:
            status = Content.assemble(
                (f" ✓ {t('melee.terminal.sealed')} ", "bold reverse $primary"),
                " " + t("melee.terminal.may_change"),
            )
        else:
            left = planned.ships[state.you].build.actions - len(self.orders)
            status = Content.assemble(
                (f" {t('melee.terminal.plan')} ", "bold reverse $success"),
                " " + t("frigates.actions_left", count=left),
                ("" if self.view.orders is None else " · " + t("melee.terminal.changed"), "bold $accent"),
            )
        actions = range(planned.ships[state.you].build.actions)
        words = [t(f"order.{self.orders[at]}") if at < len(self.orders) else "—" for at in actions]
        slots = Content("  ").join(
            Content.assemble((f"{beat} ", "$text-muted"), word) for beat, word in enumerate(words, 1)
        )
        last = self._warning(planned, state.you)
        return [status, slots, Content(waiting) if self._sealed else order_keys(t), last]

    def _warning(self, planned: Round, you: str) -> Content:
        warnings = [
            f"{self.t('melee.beat', beat=number)}: {self.t(f'melee.blocked.{beat.stopped[you]}')}"
            for number, beat in enumerate(planned.beats, 1)
            if beat.stopped
        ][:1]
        if planned.battered:
            warnings.append(self.t("melee.storm.ends_in"))
        return Content.styled(" ".join(warnings), "bold $warning")
