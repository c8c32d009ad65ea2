import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_server.store.unique_names import skeleton


async def answer(wire, name, token=None):
    """To joining under a name, or with a token to taking it."""
    method, path = ("PATCH", "/api/me") if token else ("POST", "/api/players")
    return (await wire.call(method, path, token, json={"name": name}))[1].get("cause", "ok")


@pytest.mark.parametrize(
    "names",
    [
        [
            "Ana",
            "ANA",
            "A-ná",
            "a n a.",
            "\u0410na",
            "\u0391\u039d\u0391",
            "\uff21na",
            "An\u200da",
            "Ana\u3164",
        ],
        ["Lola", "IoIa", "10la", "\U0001d40bola"],
    ],
)
def test_names_that_pass_for_each_other_have_one_skeleton(names):
    assert len(set(map(skeleton, names))) == 1


def test_other_names_stay_apart():
    names = [
        "Ana",
        "Anna",
        "Ana 2",
        "Ana 21",
        "Ana 12",
        "Иван",
        "Иванка",
        "かき",
        "がき",
        "🐙",
        "🦑",
        "?",
        "!",
    ]
    assert len(set(map(skeleton, names))) == len(names)


@given(st.text(st.characters(max_codepoint=0x24F, categories=["L", "N"]), min_size=1, max_size=40))
def test_case_and_spacing_never_make_a_name_new(name):
    assert skeleton(name) == skeleton(" ".join(name.lower()) + "!") or not skeleton(name).isalnum()


async def test_a_name_is_one_players_until_they_give_it_up(start_still):
    async with start_still(unique_names="on") as (server, wire):
        ana, ben = await wire.player("Ana"), await wire.player("Ben")
        assert await answer(wire, "aná") == await answer(wire, "ANA", ben) == "name_taken"
        assert (await wire.get("/api/me", ben))["name"] == "Ben"
        assert await answer(wire, "ANA", ana) == await answer(wire, "Eva", ana) == "ok"
        assert await answer(wire, "Ana", ben) == "ok"
        await server.context.players.erase((await wire.get("/api/me", ben))["id"])
        assert await answer(wire, "Ana") == "ok"
        assert await server.db.read("SELECT count(*) FROM tokens") == [(2,)]


async def test_names_from_while_it_was_off_count_and_their_namesakes_keep_them(start_still):
    async with start_still(unique_names="on") as (_, wire):
        eva = await wire.player("Eva")
    async with start_still() as (_, wire):
        first, second = await wire.player("Ana"), await wire.player("Ana")
        assert await answer(wire, "Lola", eva) == "ok"
    async with start_still(unique_names="on") as (_, wire):
        assert await answer(wire, "ana", second) == await answer(wire, "Ben", first) == "ok"
        assert [await answer(wire, name) for name in ("Ana", "Lola", "Eva")] == ["name_taken"] * 2 + ["ok"]


async def test_of_many_who_ask_two_nodes_for_one_name_one_gets_it(start_node):
    async with start_node(unique_names="on") as one, start_node(unique_names="on") as other:
        for name in "ABCDEFGH":
            answers = await asyncio.gather(*(answer(node, name) for node in (one, other) * 2))
            assert sorted(answers) == ["name_taken"] * 3 + ["ok"]
