"""The games: pure state machines with no asyncio, sockets, clock, disk or global randomness."""
