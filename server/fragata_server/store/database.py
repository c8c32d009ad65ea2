"""What the store needs of a database. Its SQL, with `?` for values, is what SQLite and PostgreSQL share."""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Sequence, Sized
from typing import Any, Protocol

from msgspec import Struct

Row = tuple[Any, ...]
Query = tuple[str, Row]
#: A write that depends on what it reads: it yields queries, and is sent their rows. It may be run again.
Script = Generator[Query, list[Row], None]
Statement = Query | Callable[[], Script]


class Pending(Struct):
    """A write that waits for its group's commit."""

    statements: Sequence[Statement]
    event: Row | None
    epoch: int
    done: asyncio.Future[None]


def resolve(batch: list[Pending], failure: Exception | None) -> None:
    for write in batch:
        if write.done.done():
            continue
        if failure:
            write.done.set_exception(failure)
        else:
            write.done.set_result(None)


def marks(values: Sized) -> str:
    """For `IN (…)`, which takes no empty list."""
    return ",".join("?" * len(values)) or "''"


def insert(into: str, rows: Sequence[Row], rest: str = "") -> list[Query]:
    """One statement for all the rows, or none if there are none."""
    values = ",".join(f"({marks(row)})" for row in rows)
    query = f"INSERT INTO {into} VALUES {values} {rest}", tuple(value for row in rows for value in row)
    return [query] if rows else []


class Database(Protocol):
    #: Whether the last write failed.
    failing: bool

    async def read(self, query: str, *values: Any) -> list[Row]: ...

    async def read_all(self, queries: Sequence[Query]) -> list[list[Row]]: ...

    def write(
        self, statements: Sequence[Statement], event: Row | None = None, epoch: int = 0
    ) -> Awaitable[None]:
        """Run the statements and add a row to `entries`, all or nothing, if the lease of that epoch holds.

        It is done once it is on disk. Otherwise it raises a `Refusal`, `Conflict` or `Uncertain`.
        """

    async def size(self) -> int:
        """The bytes that it uses."""

    async def scrub(self) -> None:
        """Leave as little as can be of what was deleted."""

    async def close(self) -> None: ...
