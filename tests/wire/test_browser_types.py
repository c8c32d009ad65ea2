from typing import Literal

import pytest
from msgspec import UNSET, Struct, UnsetType

from fragata_client.browser import web_files
from scripts.wire_types import TARGET, members


def test_a_field_is_optional_only_if_python_can_leave_it_out():
    class Whole(Struct, tag="whole"):
        seats: list[str | None]
        winner: str | None = None
        first: Literal["west"] | UnsetType = UNSET

    class Sparse(Struct, omit_defaults=True):
        you: str | None
        next: str | None = None
        seconds: int | float | None = 30
        wins: dict[str, tuple[int, bool]] = {}

    assert list(members(Whole)) == [
        'type: "whole"',
        "seats: (string | null)[]",
        "winner: string | null",
        'first?: "west"',
    ]
    assert list(members(Sparse)) == [
        "you: string | null",
        "next?: string",
        "seconds?: number | null",
        "wins?: Record<string, [number, boolean]>",
    ]


def test_a_type_with_no_spelling_is_refused_by_name():
    class Odd(Struct):
        data: bytearray

    with pytest.raises(TypeError, match="no TypeScript for ByteArrayType"):
        list(members(Odd))


def test_the_declarations_are_not_served():
    assert TARGET.is_file()
    assert TARGET.name not in web_files()
