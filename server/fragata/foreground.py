"""A server that runs in the terminal until it is told to stop."""

import asyncio
import logging
import os
import signal

from fragata.banner import show_banner
from fragata_client.browser import web_files
from fragata_client.locales import Translator, system_language
from fragata_server.app import new_event_loop, serving
from fragata_server.settings import Settings


def run(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serving(settings, web_files()) as server:
        t = Translator(os.environ.get("FRAGATA_LANG") or system_language())
        show_banner(t, server.site.listener.urls(), settings)
        await stop.wait()
