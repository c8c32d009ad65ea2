"""A list of rooms to pick from, and the words for who sits in them."""

from collections.abc import Callable

from textual.content import Content
from textual.widgets import OptionList

from fragata_client.locales import Translator
from fragata_client.terminal.page import InApp, Picker
from fragata_shared.api import RoomSummary
from fragata_shared.messages import Occupant
from fragata_shared.text import plain


def occupant_name(t: Translator, occupant: Occupant | None) -> str:
    if occupant is None:
        return t("seat.free")
    return plain(t("seat.computer", name=occupant.name) if occupant.computer else occupant.name)


class RoomList(InApp, Picker):
    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []
        self.display = False

    def add(self, label: Content, chosen: Callable[[], object]) -> None:
        self._actions.append(chosen)
        self.add_option(label)
        if not self.display:
            self.display = True
            self.highlighted = 0
            self.focus()

    def add_room(self, room: RoomSummary, chosen: Callable[[], object], where: str = "") -> None:
        names = ", ".join(occupant_name(self.t, occupant) for occupant in room.seats.values())
        summary = plain(self.t("room.summary", game=room.game, status=room.status, names=names))
        self.add(
            Content.assemble((f" {plain(room.code)}  ", "bold"), summary, where and f"\n{'':9}{where}"),
            chosen,
        )

    def drop_last(self) -> None:
        self._actions.pop()
        self.remove_option_at_index(len(self._actions))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._actions[event.option_index]()
