"""A server that runs in the terminal until it is told to stop."""

import asyncio
import logging
import signal

from fragata_client.browser import web_files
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
        print(f"Fragata is serving at {server.site.listener.urls()[0]}", flush=True)
        await stop.wait()
