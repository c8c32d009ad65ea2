"""The battle: queueing orders with a preview, and playing back what the other ship did."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key

from fragata_client import Refusal, State
from fragata_client.terminal import preferences
from fragata_client.terminal.games.frigates.chart import Chart, Ships
from fragata_client.terminal.games.frigates.commentary import spelt
from fragata_client.terminal.games.frigates.helm import NOT_SKIPPING, Helm, order_keys
from fragata_client.terminal.games.frigates.log import BattleLog
from fragata_client.terminal.games.frigates.scenes import Scene, played, scenes, spell
from fragata_client.terminal.kit import Board, Words
from fragata_shared.frigates.sailing import ENEMY, can_fire, sail, threatened
from fragata_shared.frigates.wire import BattleView

#: With this few turns left before a draw for want of hits, they are counted down.
COUNTDOWN = 10
#: With more turns than this to come, a watcher is not shown the ships at rest between them.
BACKLOG = 4


class Battle(Helm):
    DEFAULT_CSS = """
    Battle { align-horizontal: center; }
    Battle > * { max-width: 100; }
    Battle > Horizontal { height: 13; }
    Battle Ships { margin-left: 1; }
    Battle #helm { padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("e", "danger")]

    view: BattleView

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self.orders: list[str] = []
        #: Scenes still to show, the present one first, each with the turn to log once it has been seen.
        self.frames: deque[tuple[Scene, int]] = deque()
        self._you: str | None = None
        self._over = False
        self._turn = -1
        #: The newest turn that has been queued to be shown, and the newest that has been played.
        self._seen_turn = self._newest = 0
        #: Whether a watcher is owed even the turns before the first state of the battle.
        self.from_start = board.stay.from_start or board.room.state.status == "waiting"
        #: What stays on show while a missed turn is being fetched.
        self._scene: Scene | None = None
        self._replay: list[Scene] = []
        self._asked_to_pass = False
        #: What the solver says of the queued orders, while they are its hint.
        self._hint = ""
        self._danger = preferences.load().danger

    def compose(self) -> ComposeResult:
        self._log = BattleLog(self._board.stay, self._queue_turns)
        self._log.border_title = self.t("frigates.log")
        with Horizontal():
            yield Chart()
            with Vertical():
                yield Ships()
                yield self._log
        yield Words(id="helm")

    def on_mount(self) -> None:
        self._ticker = self.set_interval(self.timings.order, self._advance, pause=True)

    @property
    def behind(self) -> bool:
        return bool(self.frames) or self._seen_turn < self._newest

    @property
    def my_turn(self) -> bool:
        return not self._over and self._you is not None and self.view.to_move == self._you

    @property
    def _may_show_danger(self) -> bool:
        return not self._over and self._you is not None and self.view.threats

    def show(self, state: State, view: BattleView) -> None:
        over = state.status == "over"
        arriving = self._turn < 0
        if (view.turn, state.you, over) != (self._turn, self._you, self._over):
            self.orders, self._asked_to_pass, self._hint = [], False, ""
        self.view, self._turn, self._you, self._over = view, view.turn, state.you, over
        latest = [(seat, turn) for seat, turn in view.last.items() if turn]
        for seat, turn in latest:
            self._log.keep(view, seat, turn)
        self._newest = max((turn.turn for _, turn in latest), default=0)
        if self._you or (arriving and not self.from_start):
            # Only a watcher has time for old turns. Whoever comes after the end is told the result at once.
            self._pass_over(self._newest - (0 if arriving and over else len(latest)))
        self._queue_turns(passes=self.from_start or not arriving)

    def _pass_over(self, last: int) -> None:
        if last > self._seen_turn:
            self._seen_turn = last
            self._log_in_turn(last)

    def _log_in_turn(self, turn: int) -> None:
        if self.frames:
            self.frames[-1] = self.frames[-1][0], turn
        else:
            self._log.reveal(turn)

    def _queue_turns(self, passes: bool = True) -> None:
        """In order, up to any that is still being fetched. With `passes`, a watcher is shown those too."""
        was_behind, idle = self.behind, not self.frames
        for number in range(self._seen_turn + 1, self._newest + 1):
            if number not in self._log.turns:
                if self._log.filling:
                    break
                continue
            seat, turn = self._log.turns[number]
            self._seen_turn = number
            if seat != self._you and (turn.orders or (passes and self._you is None)):
                self._replay = steps = played(self.view, seat, turn)
                if self._newest - number > BACKLOG:
                    steps = steps[1:] or steps
                self.frames.extend((step, number if step is steps[-1] else 0) for step in steps)
            else:
                # A pass, or a turn that its captain previewed: it only waits its place in the log.
                self._log_in_turn(number)
        if idle and self.frames:
            self._ticker.reset()
        if was_behind and not self.behind:
            self.post_message(Board.Settled())
        self._draw()

    def _advance(self, skip: bool = False) -> None:
        while self.frames:
            self._scene, turn = self.frames.popleft()
            self._log.reveal(turn)
            if not skip:
                break
        if skip:
            self._pass_over(self._newest)
        if not self.frames:
            self._ticker.pause()
            self.post_message(Board.Settled())
        self._draw()

    def on_key(self, event: Key) -> None:
        if self.behind and (self._you or event.key not in NOT_SKIPPING):
            self._advance(skip=True)
            if event.key in ("enter", "space", "escape"):  # pressed to skip, not to send, fire or leave
                event.stop()

    @property
    def _shown_turn(self) -> int:
        """A watcher's title follows the playback."""
        if self._you or not self.behind:
            return self.view.turn
        return next((turn for _, turn in self.frames if turn), self._seen_turn + 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "danger":
            return self._may_show_danger
        if action == "replay":
            return bool(self._replay)
        return self.my_turn if action in ("order", "undo", "send") else True

    def action_order(self, order: str) -> None:
        if self._you is None or self._board.page.busy:
            return
        ships = self.view.ships
        try:
            *_, done = sail(ships[self._you], ships[ENEMY[self._you]], [*self.orders, order], self.view.rules)
        except Refusal as refusal:
            self._board.page.refuse(refusal)
            return
        self._queue(list(done))

    def action_undo(self) -> None:
        if not self._board.page.busy:
            self._queue(self.orders[:-1])

    def suggest(self, orders: Sequence[str], outlook: str) -> None:
        """Queue a hint, to be sent or changed like any other orders."""
        self._queue(list(orders), f"{self.t('hint.title')}: {spelt(self.t, orders)}. {outlook}")

    def _queue(self, orders: list[str], hint: str = "") -> None:
        self.orders, self._asked_to_pass, self._hint = orders, False, hint
        self._board.page.say()
        self._draw()

    def action_send(self) -> None:
        if self.orders or self._asked_to_pass:
            self._board.send({"turn": self.view.turn, "orders": list(self.orders)})
        else:
            self._asked_to_pass = True
            self._board.page.say(self.t("frigates.pass_anyway"))

    def action_danger(self) -> None:
        self._danger = not self._danger
        with suppress(Refusal):  # a folder that cannot be written stops no game
            preferences.save(danger=self._danger)
        self._board.page.say(self.t("frigates.terminal.danger") if self._danger else "")
        self._draw()

    def action_replay(self) -> None:
        self.frames.extend((step, 0) for step in self._replay)
        self._ticker.reset()
        self._draw()

    def _draw(self) -> None:
        t, view = self.t, self.view
        if self.frames:
            scene = self.frames[0][0]
        elif self.behind:
            scene = self._scene or Scene({})
        else:
            scene = scenes(view.ships, self._you, self.orders)[-1] if self._you else Scene(view.ships)
        title = t("frigates.preview") if self.orders else t("frigates.turn", turn=self._shown_turn)
        if not self.behind:
            self._scene = scene
        marked = self._danger and self._may_show_danger and not self.frames
        danger = threatened(scene.ships[ENEMY[self._you]]) if marked and self._you else ()
        if scene.ships:
            self.query_one(Chart).show(scene, self._you, title, view.rules, danger)
            self.query_one(Ships).show(scene, self._you)
        self.query_one("#helm", Words).update(Content("\n").join(self._helm(scene)))

    def _helm(self, scene: Scene) -> list[Content]:
        t, view = self.t, self.view
        if self.frames:
            doing = t("frigates.playback", seat=scene.seat, orders=spell(t, scene.orders) or "…")
            left = 0 if self._you else self._newest - self._shown_turn
            skip = t("watch.terminal.behind", count=left) if left > 1 else t("frigates.skip")
            return [Content.styled(doing, "bold"), Content.styled(skip, "$text-muted")]
        if self.behind:
            return [Content.styled(t("form.working"), "$text-muted")]
        if self._over:
            return [Content.styled(t("frigates.terminal.review_note"), "$text-muted")]
        if self._you and self.my_turn:
            lines = self._my_orders(scene, self._you)
        else:
            lines = [Content(t("frigates.to_move", seat=view.to_move))]
        # The view counts the turns of both ships; players count their own.
        if (left := (view.quiet_left + 1) // 2) <= COUNTDOWN:
            lines.append(Content.styled(t("frigates.quiet", count=left), "bold $warning"))
        return lines

    def _my_orders(self, scene: Scene, you: str) -> list[Content]:
        t, ship, enemy = self.t, scene.ships[you], scene.ships[ENEMY[you]]
        spent = self.view.rules == "single-shot" and "fire" in self.orders
        left = 0 if spent or not enemy.armour else ship.build.actions - len(self.orders)
        # Neither the footer nor the line of order keys has room for one more in Spanish.
        danger_key = Content.assemble(
            "  ", ("e", "bold $accent"), (f" {t('frigates.danger').lower()}", "$text-muted")
        )
        in_reach = left and can_fire(ship, enemy)
        return [
            Content.assemble(
                (f" {t('frigates.your_turn')} ", "bold reverse $success"),
                " " + t("frigates.actions_left", count=left),
                (" · " + t("frigates.in_reach") if in_reach else "", "bold $accent"),
                danger_key if self.view.threats and not in_reach else "",
            ),
            Content(self._hint or t("frigates.orders", orders=spell(t, self.orders) or "—")),
            order_keys(t),
        ]
