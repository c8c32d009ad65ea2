"""A room's link and QR code, for whoever is to come."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.geometry import Size

from fragata_client.address import is_loopback
from fragata_client.qr import INK, PAPER, qr_lines
from fragata_client.terminal.widgets.page import InApp, Page, Words
from fragata_shared.text import plain

#: What the rest of the screen needs: columns beside the code, and lines above and below it.
AROUND = Size(46, 6)


class QrCode(Words):
    DEFAULT_CSS = f"QrCode {{ width: auto; margin-left: 1; color: {PAPER}; background: {INK}; }}"

    def show(self, link: str, screen: Size) -> bool:
        """Draw the link if a phone could open it and the whole code fits. Says whether it did."""
        lines = qr_lines(link) if link and not is_loopback(link) else []
        spare = screen - AROUND
        self.display = bool(lines) and len(lines) <= spare.height and len(lines[0]) <= spare.width
        self.update("\n".join(lines))
        return self.display


class Invitation(InApp, Container):
    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card"):
            yield Words(classes="heading")
            yield Words(id="company", classes="paragraph")
            yield Words(id="ways")
        yield QrCode()

    def show(self, heading: str, company: Content, link: str, code: str, label: str = "room.code") -> bool:
        """Says whether it drew a QR code, which leaves the card too narrow for the command."""
        t = self.t
        with_qr = self.query_one(QrCode).show(link, self.screen.size)
        self.set_class(with_qr, "with-qr")
        ways = Content.assemble(
            t("lan.invite" if with_qr else "room.invite") + "\n\n",
            (f"  {link if with_qr else f'fragata join {link}'}\n\n", "bold $accent"),
            t(label) + " ",
            (plain(code), "bold $accent"),
        )
        self.query_one(".heading", Words).update(heading)
        self.query_one("#company", Words).update(company)
        self.query_one("#ways", Words).update(ways if link else "")
        return with_qr


class InvitationScreen(Page[None]):
    """For a room whose board takes up the screen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape", "dismiss", "key.to_game")]

    def __init__(self, link: str, code: str, note: str, label: str = "room.code") -> None:
        super().__init__()
        self._link, self._code, self._note, self._label = link, code, note, label

    def body(self) -> ComposeResult:
        yield Invitation(classes="middle")

    def on_resize(self) -> None:
        t = self.t
        note = Content(self._note)
        with_qr = self.query_one(Invitation).show(
            t("invitation.title"), note, self._link, self._code, self._label
        )
        self.say(t("lan.invite_terminal", url=self._link) if with_qr else "")
