"""A list of rooms to pick from, and the words for who sits in them."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.widgets import OptionList

from fragata_client.locales import Translator
from fragata_client.terminal.page import InApp, Picker
from fragata_shared.api import RoomSummary
from fragata_shared.messages import Occupant
from fragata_shared.text import plain

Row = tuple[Content, Callable[[], object]]


def occupant_name(t: Translator, occupant: Occupant | None) -> str:
    if occupant is None:
        return t("seat.free")
    return plain(t("seat.computer", name=occupant.name) if occupant.computer else occupant.name)


def room_summary(t: Translator, room: RoomSummary) -> str:
    names = ", ".join(occupant_name(t, occupant) for occupant in room.seats.values())
    return plain(t("room.summary", game=room.game, status=room.status, names=names))


def room_label(t: Translator, room: RoomSummary, where: str = "") -> Content:
    return Content.assemble(
        (f" {plain(room.code)}  ", "bold"), room_summary(t, room), where and f"\n{'':9}{where}"
    )


class RoomList(InApp, Picker):
    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []
        self._keys: list[str] = []
        self.display = False

    def add(self, label: Content, chosen: Callable[[], object]) -> None:
        self._actions.append(chosen)
        self.add_option(label)
        if not self.display:
            self.display = True
            self.highlighted = 0
            self.focus()

    def add_room(self, room: RoomSummary, chosen: Callable[[], object], where: str = "") -> None:
        self.add(room_label(self.t, room, where), chosen)

    def replace(self, rows: dict[str, Row]) -> None:
        """Redraw a live list without taking the focus. The highlight stays on the row with the same key."""
        keys = list(rows)
        current = self._keys[self.highlighted] if self._keys and self.highlighted is not None else None
        self._keys, self._actions = keys, [chosen for _, chosen in rows.values()]
        self.set_options(label for label, _ in rows.values())
        self.display = bool(rows)
        if rows:  # a server's own row comes first, and its first room is the likelier choice
            self.highlighted = keys.index(current) if current in rows else min(1, len(keys) - 1)

    def offer(self, actions: Sequence[tuple[str, Callable[[], object]]]) -> None:
        """Show things to do in place of those before, keeping the highlight's place."""
        place = self.highlighted or 0
        self.replace({str(at): (Content(" " + label), act) for at, (label, act) in enumerate(actions)})
        self.highlighted = min(place, len(actions) - 1)
        self.focus()

    def drop_last(self) -> None:
        self._actions.pop()
        self.remove_option_at_index(len(self._actions))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._actions[event.option_index]()
