"""What a game gives the terminal client."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, cast

from textual.containers import VerticalGroup
from textual.message import Message
from textual.widget import Widget

from fragata_client import Refusal, State
from fragata_client.locales import Texts
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.page import InApp, Page
from fragata_client.terminal.wording import occupant_name
from fragata_shared.frames import Picture, WindowPicture


class Form(InApp, VerticalGroup):
    """Asks for a new room's options."""

    #: Where the room will be made. None for this machine's own server.
    server: str | None = None

    def options(self) -> dict[str, Any]:
        """May raise a `Refusal` that names the answer at fault."""
        raise NotImplementedError

    async def confirmed(self, options: dict[str, Any]) -> dict[str, Any] | None:
        """A last step before the room is made, such as a preview. None goes back to the form."""
        return options

    @property
    def sits(self) -> bool:
        """Whether whoever makes the room takes a seat in it."""
        return True

    def with_catalogue(self, game: str, then: Callable[[dict[str, Any]], None]) -> None:
        """Fetch what the server offers for a game, without holding up the form."""

        async def fetch() -> None:
            try:
                then(await (await self.fragata.session.client(self.server, None)).game(game))
            except Refusal as refusal:
                cast(Page[None], self.screen).refuse(refusal)

        self.run_worker(fetch())


class Board(InApp, Widget):
    """The game's part of the room screen, shown once the room is no longer waiting."""

    #: The keys that go on acting while they are held, besides the arrows. Any other acts once.
    REPEATING: ClassVar[tuple[str, ...]] = ()

    #: Whether it shows the players, their places and the running score, so that the room need not.
    LISTS_SEATS: ClassVar[bool] = False
    #: Whether it shows the final places, even if it leaves the players to the room.
    LISTS_RANKS: ClassVar[bool] = False

    class Settled(Message):
        """The board has finished showing what happened."""

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self.stay, self.room = stay, stay.room

    @property
    def page(self) -> Page[None]:
        return cast(Page[None], self.screen)

    @property
    def settled(self) -> bool:
        """False holds the result back, so as not to spoil an ending. Post `Settled` afterwards."""
        return True

    @property
    def sidelined(self) -> bool:
        """Whether the user has a seat but is out of the game, which goes on."""
        return False

    def show(self, state: State) -> None:
        raise NotImplementedError

    def show_picture(self, picture: Picture) -> None:
        """Only a game with frames gets these."""

    def show_window(self, window: WindowPicture) -> None:
        """What `room.look` has asked for."""

    def seat_name(self, state: State, seat: str) -> str:
        """What the result calls whoever sits there."""
        return occupant_name(self.t, state.seats.get(seat))

    def show_presence(self) -> None:
        """Someone has come or gone: see `room.presence`."""

    def send(self, move: Any) -> None:
        self.page.attempt(lambda: self.room.move(move))


@dataclass(frozen=True)
class Mode:
    """A line of the menu. `label` is a catalogue key, and `<label>.note` explains it."""

    label: str
    #: What asks for the room's options; or the options themselves, to start at once.
    form: Callable[[], Form] | dict[str, Any]
    #: Whether other people are expected, so that the form asks about listing the room.
    hosted: bool = False


@dataclass(frozen=True)
class Quick:
    """Quick match: a rated game against whoever waits with the same options."""

    #: Asks for the options that `POST /api/quick` takes.
    form: Callable[[], Form]
    #: From those options, the ones for a room against the computer, offered when nobody comes.
    computer: Callable[[dict[str, Any]], dict[str, Any]] | None = None


@dataclass(frozen=True)
class Game:
    """What `Plugin.terminal` names."""

    board: Callable[[Stay], Board]
    #: Without any, the game gets one line of the menu and a form made from its options.
    modes: tuple[Mode, ...] = ()
    #: Catalogue keys of the help's paragraphs; `<key>.title` heads each.
    help: tuple[str, ...] = ()
    #: Whether letters are its moves. The room's own keys then work only with Ctrl.
    takes_letters: bool = False
    #: The options that follow from the interface's language, unless they are given.
    defaults: Callable[[str], dict[str, Any]] = lambda _language: {}
    #: Set for a game with quick match, ratings and a leaderboard.
    quick: Quick | None = None
    #: Makes the screen of a server's puzzles. Its line of the menu is `<name>.terminal.puzzles`.
    puzzles: Callable[[str | None], Page[None]] | None = None
    #: Asks for the options of a tournament's games, whose seats the tournament fills.
    tournament: Callable[[], Form] | None = None
    #: These two are filled in as the game is loaded.
    name: str = ""
    texts: Texts | None = None
