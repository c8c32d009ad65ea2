"""Tells the LAN, by mDNS, where the server listens."""

import asyncio
import contextlib
import importlib
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from typing import Protocol

from fragata_shared.api import SERVICE

logger = logging.getLogger(__name__)


#: No portable event tells that a laptop has changed networks.
LOOK_EVERY = 3.0


class Listener(Protocol):
    port: int
    moved: asyncio.Event

    def addresses(self) -> list[str]: ...


@contextlib.asynccontextmanager
async def announcing(listener: Listener, server_id: str) -> AsyncIterator[None]:
    """In the background, so that it neither delays a start nor fails one. Withdrawn when the block ends."""
    task = asyncio.create_task(_follow(listener, server_id))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _follow(listener: Listener, server_id: str) -> None:
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)  # it would repeat itself at every try
    warned = False
    while True:
        addresses = listener.addresses()
        try:
            async with contextlib.AsyncExitStack() as stack:
                if addresses:
                    await stack.enter_async_context(_announced(addresses, listener.port, server_id))
                while listener.addresses() == addresses:
                    await _rest(listener)
        except Exception as error:
            if not warned:
                logger.warning("Cannot announce on the LAN (%s); the address still works if typed.", error)
            warned = True
            await _rest(listener)


async def _rest(listener: Listener) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(LOOK_EVERY):
            await listener.moved.wait()
    listener.moved.clear()


@contextlib.asynccontextmanager
async def _announced(addresses: list[str], port: int, server_id: str) -> AsyncIterator[None]:
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")  # too slow for the games' loop
    from zeroconf import ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    # A new label each time clashes with nobody's, and no cache holds an old address under it.
    label = f"fragata-{secrets.token_hex(6)}"
    service = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        server=f"{label}.local.",
        parsed_addresses=addresses,
        # Address records have no order, so the best is named.
        properties={"id": server_id, "name": socket.gethostname().split(".")[0], "best": addresses[0]},
    )
    async with AsyncZeroconf(interfaces=addresses) as mdns:
        await (await mdns.async_register_service(service, cooperating_responders=True))
        yield
