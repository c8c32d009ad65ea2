"""Waits, in seconds, that the wiring hands down so that a test can choose others. They are not settings."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Timings:
    #: A socket that has sent nothing for this long, not even a pong, is dropped.
    socket_dead: float = 40.0
    #: A socket that has been behind with its reading for this long is dropped.
    socket_stuck: float = 30.0
    #: A download is cut off if one slice of it takes this long.
    download_slice: float = 30.0
    #: Between the tries of a room's own write, while the disk fails.
    write_retry: float = 1.0

    #: How long a node's lease lasts unless it is renewed.
    lease: float = 5.0
    #: A renewal that takes longer has failed.
    lease_query: float = 3.0
    #: A transaction that waits this long for its node is ended, to free its locks.
    frozen_transaction: float = 4.0
    #: How long to wait for a dead node's lease to pass and be noticed.
    takeover: float = 9.0
    #: A node that does not receive its own echo for this long has lost Redis.
    redis_silent: float = 3.0
    #: How often a node repeats a request, and sends an empty batch to show whether the one before was lost.
    rpc_tick: float = 0.5
    #: A node that has not said for this long that it is ready is passing on nobody's moves.
    node_silent: float = 1.5
