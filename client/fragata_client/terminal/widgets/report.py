"""Reporting a name or a chat line to the host."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any

from fragata_client import Client
from fragata_client.terminal.widgets.dialogs import Ask, Pick
from fragata_client.terminal.widgets.page import Page
from fragata_shared.text import plain

#: Sends a report through that client, with that reason.
Send = Callable[[Client, str], Awaitable[None]]


def ask_to_report(page: Page[Any], client: Client, kind: str, choices: Sequence[tuple[str, Send]]) -> None:
    """`kind` is name or line."""
    t, app = page.t, page.app

    async def report(send: Send, reason: str) -> None:
        sender = client
        if not client.token:  # a watcher has had no need of a name until now
            sender = await page.fragata.session.client(client.url, await page.fragata.introduce())
        await send(sender, reason)
        page.call_after_refresh(page.say, t("report.sent"))  # once `attempt` has cleared the line

    def picked(at: int | None) -> None:
        if at is not None:
            label, send = choices[at]
            question = Ask(plain(label), f"{t('report.reason')}\n{t('report.note')}")
            app.push_screen(
                question, lambda why: None if why is None else page.attempt(partial(report, send, why))
            )

    if choices:
        labels = [plain(label) for label, _ in choices]
        app.push_screen(Pick(t(f"report.{kind}"), t(f"report.which.{kind}"), labels), picked)
    else:
        page.say(t("report.nothing"))


def ask_to_report_name(page: Page[Any], client: Client, names: Iterable[str]) -> None:
    def sending(name: str) -> Send:
        return lambda sender, reason: sender.report_name(name, reason)

    ask_to_report(page, client, "name", [(name, sending(name)) for name in dict.fromkeys(names)])


def in_room(code: str, *, line: int | None = None, seat: str | None = None) -> Send:
    return lambda sender, reason: sender.report(code, line=line, seat=seat, reason=reason)
