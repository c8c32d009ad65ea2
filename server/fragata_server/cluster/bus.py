"""Redis pub/sub, with a channel for each node. It may lose any message, and says when it is down."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterable

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError
from redis.exceptions import TimeoutError as RedisTimeout

from fragata_server.rooms.failures import engine_unusable

logger = logging.getLogger(__name__)

RETRY_AFTER = 0.2
ECHO = b""
# In our own words: the driver's may quote a part of the URL, and so of the password.
_REASONS: list[tuple[type[Exception], str]] = [
    (AuthenticationError, "it refuses the user or the password"),
    (NoPermissionError, "the user may not use its channels"),
    (RedisTimeout, "it does not answer"),
    (ValueError, "the URL is malformed; percent-encode any sign in the password"),
    (TypeError, "the URL has an unknown option"),
]


def _client(url: str, timeout: float) -> Redis:
    # No retries: a silent reconnection would hide an outage.
    client: Redis = Redis.from_url(
        url, protocol=2, retry=Retry(NoBackoff(), 0), socket_connect_timeout=timeout
    )
    return client


async def check(url: str, prefix: str, timeout: float) -> None:
    """Say in one sentence why a node could not start with this URL."""
    try:
        async with _client(url, timeout) as client, asyncio.timeout(2 * timeout):
            await client.publish(prefix, ECHO)
    except (RedisError, OSError, ValueError, TypeError, OverflowError) as error:
        reasons = (reason for kind, reason in _REASONS if isinstance(error, kind))
        reason = next(reasons, "nothing answers as Redis at that address")
        raise engine_unusable("Redis", "redis", reason) from None


class Bus:
    def __init__(
        self, url: str, prefix: str, timeout: float, node: str, on_link: Callable[[bool], None]
    ) -> None:
        self._client, self._prefix, self._node = _client(url, timeout), prefix, node
        self._timeout, self._on_link = timeout, on_link

    async def listen(self, receive: Callable[[bytes], None]) -> None:
        """Until it is cancelled. Someone must publish an `ECHO` to this node now and then."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                async with self._client.pubsub() as channel, asyncio.timeout(self._timeout) as patience:
                    await channel.subscribe(self._prefix + self._node)
                    async for message in channel.listen():
                        if message["type"] == "subscribe":
                            await self.publish([(self._node, ECHO)])
                        elif message["data"] == ECHO:
                            patience.reschedule(loop.time() + self._timeout)
                            self._on_link(True)
                        else:
                            receive(message["data"])
            except (RedisError, OSError):
                pass
            except Exception:
                logger.exception("Redis cannot be read")
            self._on_link(False)
            await asyncio.sleep(RETRY_AFTER)

    async def publish(self, messages: Iterable[tuple[str, bytes]]) -> None:
        try:
            async with asyncio.timeout(self._timeout), self._client.pipeline(transaction=False) as pipeline:
                for node, data in messages:
                    pipeline.publish(self._prefix + node, data)
                await pipeline.execute()
        except (RedisError, OSError):
            self._on_link(False)

    async def close(self) -> None:
        with contextlib.suppress(RedisError, OSError):
            await self._client.aclose()
