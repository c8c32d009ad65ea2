"""The waiting room's QR code."""

from textual.geometry import Size

from fragata_client.address import is_loopback
from fragata_client.qr import INK, PAPER, qr_lines
from fragata_client.terminal.page import Words

#: What the rest of the waiting room needs: columns beside the code, and lines above and below it.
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
