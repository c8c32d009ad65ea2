"""A server that runs in the terminal until it is told to stop."""

import asyncio
import logging
import signal
import sys

from fragata.language import translator
from fragata.serve.banner import show_banner
from fragata.serve.descriptors import raise_descriptor_limit
from fragata.serve.garbage import short_collections
from fragata.serve.logs import start_logging
from fragata_client.browser import web_files
from fragata_server.app import new_event_loop, serving
from fragata_server.configuration import misspelt_variables
from fragata_server.net.limits import RESERVE
from fragata_server.settings import Settings

logger = logging.getLogger("fragata_server")


def run(settings: Settings) -> None:
    start_logging(settings.log_format)
    for variable, nearest in misspelt_variables().items():
        logger.warning(
            "a variable is not a setting, and is ignored", extra={"variable": variable, "nearest": nearest}
        )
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
        show_banner(translator(), server.context.listener.urls(), settings)
        raise_descriptor_limit(round(settings.max_sockets * (1 + RESERVE)))
        if not sys.stderr.isatty():  # a person has the banner
            logger.info(
                "serving",
                extra={"url": server.url, "data": "PostgreSQL" if settings.database else settings.data_path},
            )
        context = server.context
        with short_collections(lambda: len(context.sockets.open) + len(context.registry.loaded)):
            await stop.wait()
        logger.info("draining", extra={"sockets": len(server.context.sockets.open)})
