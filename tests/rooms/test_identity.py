"""Who someone is: names, who stays inside, and whose wins and turns they are. Also across two nodes."""

import pytest

from fragata_server.games.frigates import reader
from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.frigates.review import review
from fragata_server.rooms.model.events import Holder, Opened, SeatFreed, SeatTaken
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.names import namesakes
from fragata_server.rooms.model.seating import Seating
from fragata_shared.frigates.wire import Options
from fragata_shared.text import plain

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.fixture
async def two_nodes(start_node):
    async with start_node() as near, start_node() as far:
        yield near, far


@pytest.fixture
def one_server(wire):
    return wire, wire


@pytest.fixture(params=["one_server", "two_nodes"])
def ends(request):
    """Where the room's owner connects, and where the others do."""
    return request.getfixturevalue(request.param)


async def owned(wire, game="frigates", name="Ana", **options):
    token = await wire.player(name)
    code = await wire.room(token, game, **options)
    owner = await wire.join(code, token)
    await owner.do("sit")
    return code, owner


async def people(wire, code, owner):
    return await wire.get(f"/api/rooms/{code}/people", owner.token)


async def chat_of(peer, count):
    while len(lines := (await peer.next("chat"))["lines"]) < count:
        pass
    return [(line["name"], line.get("namesake")) for line in lines]


async def test_a_new_name_holds_in_the_list_the_chat_and_the_seat(ends):
    near, far = ends
    code, owner = await owned(near)
    guest = await far.join(code, await far.player("Old"))
    await guest.do("chat", text="before")
    await far.call("PATCH", "/api/me", guest.token, json={"name": "New"})
    assert [each["name"] for each in (await people(near, code, owner))["people"]] == ["New"]
    await guest.do("chat", text="after")
    assert await chat_of(owner, 2) == [("New", None)] * 2
    for command in ("sit", "resign"):
        assert (await guest.do(command))["seats"]["east"]["name"] == "New"


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800 \u2800", "\ufe0f", "\u034f", "\u115f\u1160", "\uffa0\u200d"]
)
async def test_a_name_that_draws_nothing_is_refused(wire, blank):
    status, answer = await wire.call("POST", "/api/players", json={"name": blank})
    assert (status, answer["cause"]) == (400, "bad_name")


def test_flags_and_emoji_stay_whole_but_other_hidden_letters_go():
    for text in (f"Isla {SCOTLAND}", SCOTLAND, "\u2764\ufe0f", "한글"):
        assert plain(text) == text
    assert plain("Ana" + SCOTLAND[1:]) == "Ana"


def test_names_that_look_alike_are_numbered_past_a_number_that_someone_typed():
    names = dict(enumerate(["Lucía", "lucía\u3164", "Lucía (2)", "Lucia", "Lucía"]))
    assert namesakes(names) == {1: 3, 4: 4}


async def test_namesakes_have_one_number_in_the_seats_the_chat_the_list_and_the_record(wire):
    code, owner = await owned(wire, name="Lucía")
    watcher, rival = [await wire.join(code, await wire.player("Lucía")) for _ in range(2)]
    await watcher.do("chat", text="hola")
    seats = (await rival.do("sit"))["seats"]
    assert [seats[seat].get("namesake") for seat in ("west", "east")] == [None, 2]
    await rival.do("chat", text="hola")
    assert await chat_of(watcher, 2) == [("Lucía", 3), ("Lucía", 2)]
    listed = (await people(wire, code, owner))["people"]
    assert [(each["seat"], each["namesake"]) for each in listed] == [("east", 2), (None, 3)]
    assert "West: Lucía\nEast: Lucía (2)\n" in await wire.get(f"/api/rooms/{code}/record")


@pytest.mark.parametrize(
    ("guard", "cause"), [({"locked": True}, "room_locked"), ({"password": "ñu"}, "password_needed")]
)
async def test_whoever_is_inside_stays_inside_through_a_rematch(ends, guard, cause):
    near, far = ends
    code, owner = await owned(near, opponent="cadet")
    watcher, stranger = await far.join(code, await far.player()), await far.player()
    await owner.do("guard", **guard)
    await far.join(code, watcher.token)
    await owner.do("resign")
    await owner.do("rematch")
    following = (await owner.until(lambda state: "next" in state))["next"]
    await far.join(following, watcher.token)
    for room in (code, following):
        assert (await far.turned_away(room, stranger))[0] == cause


async def test_a_new_password_is_asked_of_whoever_has_left(still):
    _, wire = still
    code, owner = await owned(wire)
    watcher = await wire.join(code, await wire.player())
    await owner.do("guard", password="one")
    await watcher.ws.close()
    while (await people(wire, code, owner))["people"]:
        pass
    await owner.do("guard", password="two")
    assert (await wire.turned_away(code, watcher.token))[0] == "password_needed"


async def test_the_owner_readmits_someone_even_to_a_room_locked_since(ends):
    near, far = ends
    code, owner = await owned(near)
    guest = await far.join(code, await far.player("Eva"))
    [eva] = (await people(near, code, owner))["people"]
    assert await owner.refused("readmit", who=eva["who"]) == ("not_found", "not_removed")
    assert await guest.refused("readmit", who=eva["who"]) == ("unauthorized", "not_owner")
    await owner.do("remove", who=eva["who"])
    await owner.do("guard", locked=True, password="ñu")
    assert await people(far, code, owner) == {"people": [], "removed": [eva]}
    assert (await far.turned_away(code, guest.token))[0] == "removed"
    await owner.do("readmit", who=eva["who"])
    await far.join(code, guest.token)
    await owner.do("guard", locked=False, password="")
    await far.join(code)  # her address no longer needs a name


async def test_the_owner_takes_back_an_offered_seat(wire):
    code, owner = await owned(wire, opponent="cadet")
    friend = await wire.join(code, await wire.player())
    assert (await owner.do("open_seat"))["offered"] == ["east"]
    assert await friend.refused("close_seat") == ("unauthorized", "not_owner")
    assert (await owner.do("close_seat"))["offered"] == []
    assert await owner.refused("close_seat", seat="east") == ("illegal_move", "not_offered")
    assert await friend.refused("sit") == ("seat_taken", "room_full")


async def test_a_friend_who_takes_the_computers_seat_does_not_get_its_wins(ends):
    near, far = ends
    _, owner = await owned(near, opponent="cadet")
    await owner.do("resign")
    await owner.do("rematch")
    code = (await owner.until(lambda state: "next" in state))["next"]
    owner, friend = await near.join(code, owner.token), await far.join(code, await far.player("Ben"))
    assert friend.state["wins"] == {"west": 0, "east": 1}
    await owner.do("open_seat")
    assert (await friend.do("sit"))["wins"] == {"west": 0, "east": 0}
    assert (await owner.do("resign"))["wins"] == {"west": 0, "east": 1}


@pytest.mark.parametrize("stored", [{}, {"scores": {"ana": 2, "ben": 1}}], ids=["by seat", "by holder"])
def test_wins_go_with_a_player_to_another_seat(stored):
    seating, game = (
        Seating().evolve(Opened("", "ana", False, wins={"west": 2, "east": 1}, **stored)),
        Frigates(),
    )

    def wins(*events):
        nonlocal seating
        for event in events:
            seating = seating.evolve(event)
        return list(Match.of(game, seating, game.start(Options())).wins.values())

    assert wins(SeatTaken("west", Holder("ana")), SeatTaken("east", Holder("ben"))) == [2, 1]
    assert wins(SeatFreed("west"), SeatTaken("east", Holder("eva"))) == [0, 0]
    assert wins(SeatTaken("west", Holder("ben")), SeatTaken("east", Holder("ana"))) == [1, 2]


async def test_the_turns_before_a_takeover_keep_their_captain_in_the_record_the_log_and_the_review(wire):
    code, owner = await owned(wire, opponent="cadet")
    await owner.do("move", move={"build": {"actions": 3, "armour": 8, "power": 2, "range": 2}})

    async def sail(peer):
        state = await peer.until(lambda state: state["view"]["to_move"] == state["you"])
        await peer.do("move", move={"turn": state["view"]["turn"], "orders": []})

    await sail(owner)
    await owner.until(lambda state: state["view"]["to_move"] == "west")
    await owner.do("open_seat", seat="west")
    friend = await wire.join(code, await wire.player("Ben"))
    taken_at = (await friend.do("sit"))["view"]["turn"]
    await sail(friend)
    await friend.until(lambda state: state["view"]["to_move"] == "west")
    await owner.do("open_seat")
    await (await wire.join(code, await wire.player("Eva"))).do("sit")
    await friend.do("resign")

    record = await wire.get(f"/api/rooms/{code}/record")
    assert "West: Ben\nEast: Eva\n" in record
    assert f"# West until turn {taken_at - 2}: Ana\n" in record
    assert f"# East until turn {taken_at + 1}: cadet\n" in record
    expected = ["Ana", "cadet", None, "cadet"]
    for question in ("log", "review"):
        turns = (await wire.get(f"/api/rooms/{code}/ask/{question}"))["turns"]
        assert [turn.get("earlier", {}).get(turn["seat"], {}).get("name") for turn in turns[-4:]] == expected
    read_back = review(reader.read(record.encode()))
    assert [
        who and who.name for who in (turn.earlier.get(turn.seat) for turn in read_back.turns[-4:])
    ] == expected
