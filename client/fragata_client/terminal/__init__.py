"""The terminal client."""

from fragata_client.local import LocalServer
from fragata_client.terminal.app import FragataApp
from fragata_client.terminal.session import Play, Visit

__all__ = ["Play", "Visit", "run"]


def run(
    local: LocalServer, *, language: str | None, name: str | None = None, start: Play | Visit | None = None
) -> None:
    """Run until the user quits. Raises the `Refusal` if `start` fails before its room opens.

    Without a language or a name, it takes the one chosen in the menu, or else the system's.
    """
    app = FragataApp(local, language=language, name=name, start=start)
    if refusal := app.run():
        raise refusal
    if app.return_code:
        raise SystemExit(app.return_code)
