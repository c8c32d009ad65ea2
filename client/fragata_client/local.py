"""What the terminal client needs from this machine's own server. The `fragata` command supplies it."""

from typing import Protocol

from fragata_client.discovery import Finder


class LocalServer(Protocol):
    """Each method may raise a `Refusal`: a port in use, say, or an unwritable data folder."""

    @property
    def embedded(self) -> bool:
        """Whether the server runs inside this process, and so stops when it does."""

    async def start(self) -> str:
        """The URL of the server on the user's data folder, started here unless it already runs.

        Call it again when the link is lost: if the process that ran the server has quit, this one
        takes over on the same port.
        """

    async def serves(self, url: str) -> bool:
        """Whether a server's URL is one of this server's own."""

    async def share(self) -> str:
        """Start the server, open it to the LAN, and return the address to give a friend."""

    async def rooms_in_use(self) -> dict[str, int]:
        """For an embedded server, the sockets open to each unfinished room, by its code."""

    async def tournaments_in_use(self) -> dict[str, int]:
        """The same for each unfinished tournament."""

    def finder(self) -> Finder:
        """A finder that knows this machine's running server, and whether the LAN may be searched."""
