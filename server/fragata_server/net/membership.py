"""Members only: whoever has a player's token is a member, and getting one takes the `members_code`."""

import hmac

from fragata_server.net.limits import Limits
from fragata_shared.invitations import invitation_link
from fragata_shared.refusal import Refusal
from fragata_shared.text import composed


def _as_bytes(code: str) -> bytes:
    return composed(code.strip()).encode(errors="replace")


class Membership:
    def __init__(self, code: str | None, server_id: str, limits: Limits) -> None:
        self._code, self._server_id, self._limits = code, server_id, limits
        self.required = code is not None

    def invitation(self, server_url: str) -> str:
        """The link that lets someone in. Only the host may see it."""
        return invitation_link(server_url, self._code)

    def refuse_stranger(self) -> None:
        """The server's id goes with the refusal, since clients keep their tokens under it."""
        if self.required:
            # Only clients that cannot take an invitation show this text, and they do not translate it.
            message = (
                "This server is for its members: open an invitation in a browser, or update Fragata. "
                "Es solo para miembros: abre una invitación en un navegador, o actualiza Fragata."
            )
            raise Refusal("unauthorized", "members_only", message, server=self._server_id)

    def check_code(self, given: str | None, address: str) -> None:
        if self._code is None:
            return
        if not given:
            self.refuse_stranger()
        rates = (self._limits.members_guesses, self._limits.guesses)
        for rate in rates:  # someone who has guessed too often is not told that this guess was right
            rate.check(address)
        if not hmac.compare_digest(_as_bytes(given or ""), _as_bytes(self._code)):
            for rate in rates:
                rate.spend(address)
            message = "That members' code is wrong: check its capitals, or ask the host for a new invitation."
            raise Refusal("unauthorized", "wrong_members_code", message)
