"""Hangman's board, and what its keys do."""

from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key, Paste
from textual.timer import Timer
from textual.widgets import Input

from fragata_client import Refusal, State
from fragata_client.terminal.games.hangman import drawing
from fragata_client.terminal.games.hangman.hosting import HostKeys
from fragata_client.terminal.games.hangman.standings import Standings
from fragata_client.terminal.kit import Countdown, Words
from fragata_client.terminal.widgets.page import Entry
from fragata_shared.codec import convert
from fragata_shared.hangman.letters import letter_from
from fragata_shared.hangman.wire import View

#: Not bindings, which letters typed after them could overtake.
SPEND = {"1": "reveal", "2": "undo"}
TILDE = "\N{COMBINING TILDE}"
#: Some terminals send Ñ as an N and then its tilde, so an N waits this many seconds for one.
TILDE_WAIT = 0.05
#: The most that a move may carry. The server says if a word is too long, which hidden typing cannot show.
TYPED_LIMIT = 1000


class HangmanBoard(HostKeys, can_focus=True):
    DEFAULT_CSS = """
    HangmanBoard {
        padding: 0 2; max-width: 100; overflow-y: auto; scrollbar-size-vertical: 1;
        #heading { width: 1fr; height: 1; color: $text-muted; text-wrap: nowrap; text-overflow: ellipsis; }
        #top { height: 9; padding-top: 1; }
        #gallows { width: 15; color: $primary; }
        #letters { width: 35; }
        #alphabet { margin-bottom: 1; }
        #facts { padding-left: 1; }
        #scores { text-wrap: nowrap; text-overflow: ellipsis; }
        #ranking, #everyone { scrollbar-size-vertical: 1; }
        #everyone { height: 1fr; }
        #word { margin: 1 0; text-align: center; }
        #clue, #latest, #prompt { text-align: center; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_scores(-1)"),
        Binding("down", "scroll_scores(1)"),
    ]

    LISTS_RANKS = True

    _view: View | None = None
    _solved_timer: Timer | None = None
    _held_n: Timer | None = None

    def compose(self) -> ComposeResult:
        self._secret = Entry(password=True, max_length=TYPED_LIMIT)
        self._secret.display = False
        with HorizontalGroup():
            yield Words(id="heading")
            yield Countdown()
        with HorizontalGroup(id="top"):
            yield Words(id="gallows")
            with Vertical(id="letters"):
                yield Words(id="alphabet")
                yield Words(id="facts")
            with Vertical():
                yield Words(id="scores-title", classes="strong")
                with VerticalScroll(id="ranking", can_focus=False):
                    yield Words(id="scores")
        yield Words(id="word")
        yield Words(id="clue")
        yield Words(id="latest")
        yield Words(id="prompt", classes="strong")
        yield self._secret
        with VerticalScroll(id="everyone", can_focus=False):
            yield Words(id="standings")

    def show(self, state: State) -> None:
        self._state = state
        before, view = self._view, convert(state.view, View)
        self._view = view
        if before and view.previous and view.solved > before.solved:
            self._stop_showing_solved()
            self._solved_timer = self.set_timer(self.timings.solved_word, self._stop_showing_solved)
        self.visible = view.round > 0  # a game that was called off has nothing to show
        self.query_one(Countdown).count_from(state.remaining)
        self._secret.display = setting = view.phase == "setting" and view.to_move == state.you
        if not setting:
            self._secret.clear()
        self.screen.set_focus(self._secret if setting else self, scroll_visible=False)
        self._draw()

    def _stop_showing_solved(self) -> None:
        if self._solved_timer:
            self._solved_timer.stop()
            self._solved_timer = None
            self._draw()

    @property
    def _width(self) -> int:
        """Before the first layout the board has none, and a word drawn in a column would keep that height."""
        return (self.size.width or self.app.size.width) - 1

    def _word(self, view: View) -> Content:
        whole = view.previous if self._solved_timer and not view.last else None
        if view.party == "race" and view.phase == "ended":
            whole = view.word
        return drawing.word(replace(view, pattern=whole) if whole else view, self._width)

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if (view := self._view) is None:
            return
        wording = Standings(self.t, self._state, view, self._width)
        ranked = self.query_one("#everyone").display = wording.shown
        self.query_one("#top").display = not ranked
        texts: dict[str, str | Content] = {
            "standings": wording.text() if ranked else "",
            "heading": wording.heading(),
            "gallows": drawing.gallows(view.errors, view.limit),
            "alphabet": drawing.alphabet(view),
            "facts": wording.facts(),
            "scores-title": wording.scores_title(),
            "scores": wording.scores(),
            "word": "" if wording.final else self._word(view),  # the scores need its lines
            "clue": wording.clue(),
            "latest": wording.latest(),
            "prompt": wording.prompt(),
        }
        for name, text in texts.items():
            part = self.query_one(f"#{name}", Words)
            part.update(text)
            part.display = bool(text)

    def on_key(self, event: Key) -> None:
        char = event.character or ""
        if self._secret.display:
            return
        if self._held_n:
            self._release_n(TILDE if char == TILDE else "")
        if char in ("n", "N"):
            self._held_n = self.set_timer(TILDE_WAIT, self._release_n)
        elif char in SPEND and self._view and self._view.mode == "bonus":
            self._play({"spend": SPEND[char]})
        elif char.isalnum():
            self._guess(char)

    def _release_n(self, mark: str = "") -> None:
        if self._held_n:
            self._held_n.stop()
            self._held_n = None
            self._guess("n" + mark)

    def on_paste(self, event: Paste) -> None:
        """Input methods deliver a composed letter this way."""
        if not self._secret.display:
            self._guess(event.text)

    def _guess(self, typed: str) -> None:
        try:
            self._play({"guess": letter_from(typed)})
        except Refusal as refusal:
            self.page.refuse(refusal)

    def _play(self, move: dict[str, Any]) -> None:
        """Unlike `send`, it keeps up with fast typing: the connection sends moves in order."""

        # So that a quick second key is not tried on the next word. An older server has no such number.
        word = {"word_number": self._view.word_number} if self._view and self._view.word_number else {}

        async def play() -> None:
            try:
                await self.room.move(move | word)
                self.page.say()
            except Refusal as refusal:
                if refusal.cause not in ("game_over", "between_rounds", "stale_word"):  # the board shows it
                    self.page.refuse(refusal)

        if self.room.state.result or self._solved_timer:  # the next word is not on show yet
            return
        if not self.room.connected:  # it would be played later, on a board that the player has not seen
            self.page.say(self.t("link.down"), error=True)
        elif "move" not in self.room.state.can:
            self.page.say(self.t("error.not_seated"), error=True)
        else:
            self.run_worker(play())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.send({"word": event.value})

    def action_scroll_scores(self, lines: int) -> None:
        for scores in self.query("#ranking, #everyone"):
            scores.scroll_relative(y=lines, animate=False)
