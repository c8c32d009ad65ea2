"""A room before its game starts: who is here, and how to bring the others."""

from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.content import Content

from fragata_client import Presence, State
from fragata_client.terminal.invitation import QrCode
from fragata_client.terminal.page import InApp, Words
from fragata_client.terminal.room_words import is_party, seat_list
from fragata_shared.text import plain


class Waiting(InApp, Container):
    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card"):
            yield Words(id="waiting-title", classes="heading")
            yield Words(id="waiting-seats", classes="paragraph")
            yield Words(id="invitation")
        yield QrCode()

    def show(self, state: State, presence: Presence, invitation: str) -> bool:
        """Says whether it drew a QR code, which leaves the card too narrow for the command."""
        self.display = state.status == "waiting"
        if not self.display:
            return False
        t = self.t
        with_qr = self.query_one(QrCode).show(invitation, self.screen.size)
        self.set_class(with_qr, "with-qr")
        wait = "startable" if state.startable else "waiting_start" if is_party(state) else "waiting"
        link = invitation if with_qr else f"fragata join {invitation}"
        card = Content.assemble(
            t("lan.invite" if with_qr else "room.invite") + "\n\n",
            (f"  {link}\n\n", "bold $accent"),
            t("room.code") + " ",
            (plain(state.code), "bold $accent"),
        )
        self.query_one("#waiting-title", Words).update(t(f"room.{wait}"))
        self.query_one("#waiting-seats", Words).update(seat_list(t, state, presence, "\n"))
        self.query_one("#invitation", Words).update(card if invitation else "")
        return with_qr
