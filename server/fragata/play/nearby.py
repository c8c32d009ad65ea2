"""What `fragata join` and `fragata watch` look for before, or instead of, opening a screen."""

import sys

from fragata.play.embedded import Embedded
from fragata_client import Client
from fragata_client.discovery import locate
from fragata_client.locales import Translator
from fragata_client.terminal.wording import room_summary, translators
from fragata_shared.api import RoomPage
from fragata_shared.text import plain


async def server_with(local: Embedded, code: str, t: Translator) -> str | None:
    async with local.finder() as finder:
        if finder.lan:
            print(t("lan.locating", code=code), file=sys.stderr)
        return await locate(local, finder, code)


async def print_rooms(local: Embedded, server: str | None, t: Translator) -> None:
    if server:
        client = await Client.watcher(server)
        await _print_page(t, client.url, client, await client.rooms())
        return
    async with local.finder() as finder:
        servers = await finder.survey()
    for found in servers:
        await _print_page(t, found.title(t), Client(found.url, found.token), found.page)
    if not any(found.server for found in servers):
        print(finder.advice(t), file=sys.stderr)


async def _print_page(t: Translator, title: str, client: Client, page: RoomPage) -> None:
    url, games = client.url, (room.game for room in page.rooms)
    named = await translators(t.language, client.about, games)
    lines = [f"{url}/r/{plain(room.code)}  {room_summary(named[room.game], room)}" for room in page.rooms]
    if page.next:
        lines.append(t("join.more"))
    print(title, *(lines or [t("lan.no_rooms")]), sep="\n  ")
