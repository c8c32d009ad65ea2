"""A list of rooms to pick from."""

from collections.abc import Callable, Iterable, Sequence

from textual.content import Content
from textual.widgets import OptionList

from fragata_client.locales import Translator
from fragata_client.terminal.widgets.page import InApp, Picker
from fragata_client.terminal.wording import room_summary
from fragata_shared.api import RoomSummary
from fragata_shared.text import plain

Row = tuple[Content, Callable[[], object]]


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

    def add_page(self, rows: Iterable[Row], more: Callable[[], object] | None) -> None:
        """The next rows of a long list, in place of the line that asked for them."""
        if self._actions:
            self._actions.pop()
            self.remove_option_at_index(len(self._actions))
        first_new = len(self._actions)
        for row in rows:
            self.add(*row)
        if more:
            self.add(Content(" " + self.t("join.more")), more)
        self.highlighted = first_new

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._actions[event.option_index]()
