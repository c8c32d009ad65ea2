"""What both databases must do alike."""

import asyncio
import contextlib

import pytest

from fragata_game import Blob
from fragata_server.backends import open_backend
from fragata_server.net.metrics import Metrics
from fragata_server.rooms.failures import Conflict
from fragata_server.rooms.model.events import Holder
from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.model.match import Rated
from fragata_server.rooms.ports import KEPT_LINES, Entry, Said, Write
from fragata_server.store.players import Players
from fragata_server.store.upkeep import Upkeep
from fragata_server.timings import Timings
from fragata_shared.admin import Ban
from fragata_shared.api import Player
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal
from tests.support.servers import local_settings

AWKWARD = "ñ'\"\0\1\2\3\\%$1? 🚢"


class Unfenced:
    epoch = 0

    def __init__(self, code):
        self.code = code


@pytest.fixture(params=["sqlite", "postgresql"])
async def store(request):
    url = request.getfixturevalue("database") if request.param == "postgresql" else None
    async with contextlib.AsyncExitStack() as stack:
        backend = await open_backend(local_settings(database=url), Timings(), Metrics(), stack)
        backend.players = Players(backend.db)
        yield backend


def listing(owner="", *seated, status="waiting", listed=True):
    seats = {str(number): Holder(player) for number, player in enumerate(seated)}
    result = Result("0", "sunk") if status == "over" else None
    return Listing("frigates", owner, listed, status, seats, [], None, status != "waiting", result)


def write(seq, *parts, command=None, **more):
    return Write(
        Entry(seq, seq + 0.5, command and "someone", command, command and b"\0\xff", b"\0x"), *parts, **more
    )


async def test_a_room_reads_back_as_it_was_written_whatever_its_text_holds(store):
    log, room, ana = store.log, Unfenced("A"), await store.players.create("Ana")
    words = Blob(bytes(range(256)) * 4000)
    writes = [write(0, listing(ana.id), blobs=[words, words]), write(1, command=AWKWARD, checkpoint=b"old")]
    await log.create("A", writes[0])
    await log.append(room, writes[1])
    await log.checkpoint(room, b"new")
    await log.say(room, said := Said(1, ana.id, "Ana", None, AWKWARD, AWKWARD))
    assert (await log.read("A"))[:5] == (
        [each.entry for each in writes],
        [words.data],
        b"new",
        [said],
        {ana.id: "Ana"},
    )
    assert (await log.read(AWKWARD)).entries == []
    assert await log.names([]) == {}


async def test_a_taken_code_or_seq_fails_only_its_own_write_and_all_of_it(store):
    log, room = store.log, Unfenced("A")
    await log.create("A", write(0, listing()))
    writes = [log.append(room, write(seq)) for seq in range(1, 30)]
    writes += [
        log.append(room, write(7, listing(listed=False), checkpoint=b"x")),
        log.create("A", write(0, listing())),
    ]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(each) for each in results] == [type(None)] * 29 + [Conflict] * 2
    stored = await log.read("A")
    assert ([entry.seq for entry in stored.entries], stored.checkpoint) == (list(range(30)), None)
    assert len(await log.lobby(10**17, 10)) == 1
    assert not log.failing


async def test_the_lobby_pages_newest_first_and_a_player_has_the_rooms_that_they_own_or_sit_in(store):
    log = store.log
    for code, each in {
        "A": listing("ana"),
        "B": listing("ana", "ben", listed=False),
        "C": listing("ben", "ana", "ben", status="over"),
        "D": listing("ben", "ana"),
        "E": listing(),
    }.items():
        await log.create(code, write(0, each))
    await log.append(Unfenced("D"), write(1, listing("ben")))
    first = await log.lobby(10**17, 2)
    assert [room.code for room in (*first, *await log.lobby(first[-1].number, 2))] == ["E", "D", "A"]
    assert [room.code for room in await log.rooms_of("ana", False, 10**17, 9)] == ["B", "A"]
    assert [room.listing.result.reason for room in await log.rooms_of("ana", True, 10**17, 9)] == ["sunk"]


async def test_chat_keeps_its_last_lines(store):
    ana = await store.players.create("Ana")
    for number, text in [(1, "old"), (2, "kept"), (KEPT_LINES + 1, "new")]:
        await store.log.say(Unfenced("A"), Said(number, ana.id, "Ana", "west", "x", text))
    assert [said.text for said in (await store.log.read("A")).chat] == ["kept", "new"]


async def test_games_that_end_together_each_count_once(store):
    ana, ben = [await store.players.create(name) for name in ("Ana", "Ben")]
    over = listing("", ana.id, ben.id, status="over")
    pairs = [[ana.id, ben.id], [ben.id, ana.id]] * 3
    for code in range(len(pairs)):
        await store.log.create(str(code), write(0, listing("", ana.id, ben.id)))
    await asyncio.gather(
        *(
            store.log.append(
                Unfenced(str(code)),
                write(
                    1,
                    over,
                    rated=Rated("frigates", {player: 1 if player == ana.id else 2 for player in pair}),
                ),
            )
            for code, pair in enumerate(pairs)
        )
    )
    first, second = await store.players.leaders("frigates", 9)
    assert (first.name, first.games, second.name, second.games) == ("Ana", 6, "Ben", 6)
    assert (
        1000 + sum(room.rating_change for room in await store.log.rooms_of(ana.id, True, 99, 9))
        == first.rating
    )
    assert (
        (await store.players.profile(Player(ben.id, ben.name))).ratings["frigates"].rating
        == second.rating
        < first.rating
    )


async def test_a_player_is_renamed_recovered_signed_out_and_erased(store):
    players, ana = store.players, await store.players.create("Ana")
    await players.rename(Player(ana.id, ana.name), "Anita")
    code = await players.new_recovery_code(ana)
    away = await players.recover(code)
    assert await players.by_token(away.token) == Player(ana.id, "Anita")
    await players.revoke(ana, keep=ana.token)
    for attempt in (players.by_token(away.token), players.recover(code), players.by_token(AWKWARD)):
        with pytest.raises(Refusal, match=r"token|revoked"):
            await attempt
    await players.by_token(ana.token)
    await players.erase(ana.id)
    assert await store.db.read("SELECT id FROM players UNION ALL SELECT player FROM tokens") == []


async def test_a_solved_puzzle_counts_once_keeps_its_guest_and_goes_with_an_erasure(store):
    players, ana = store.players, await store.players.create("Ana")
    for game, puzzle in [("frigates", "bow"), ("frigates", "bow"), ("frigates", "2027-01-01"), ("nim", "a")]:
        await players.add_solved(ana.id, game, puzzle)
    assert await players.solved(ana.id, "frigates") == {"bow", "2027-01-01"}
    assert await Upkeep(store.db, local_settings(keep_guests=1e-12)).unused_guests() == []
    await players.erase(ana.id)
    await players.add_solved(ana.id, "frigates", "edge")
    assert await store.db.read("SELECT * FROM solved") == []


async def test_a_ban_is_replaced_and_lifted(store):
    for ban in (Ban("192.0.2.0/24", "spam"), Ban("abc", ""), Ban("192.0.2.0/24", AWKWARD)):
        await store.players.ban(ban)
    await store.players.unban("abc")
    assert await store.players.bans() == [Ban("192.0.2.0/24", AWKWARD)]


async def test_old_rooms_and_unused_guests_go_but_a_blob_stays_while_a_room_uses_it(store):
    ana, ben = [await store.players.create(name) for name in ("Ana", "Ben")]
    shared, own = Blob(b"shared"), Blob(b"own")
    await store.log.create(
        "A", write(0, listing(ana.id, status="over"), blobs=[shared, own], checkpoint=b"x")
    )
    await store.log.create("B", write(0, listing(ben.id), blobs=[shared]))
    patient = Upkeep(store.db, local_settings())
    assert (await patient.old_rooms(), await patient.neglected(), await patient.unused_guests()) == (
        [],
        [],
        [],
    )
    upkeep = Upkeep(store.db, local_settings(keep_finished=1e-12, keep_unplayed=1e-12, keep_guests=1e-12))
    assert (await upkeep.old_rooms(), await upkeep.neglected()) == (["A"], ["B"])
    await upkeep.delete_rooms(["A"])
    assert await upkeep.unused_guests() == [ana.id]
    await upkeep.delete_guests([ana.id, ben.id])
    assert await store.log.read("A") == ([], [], None, [], {}, None)
    assert await store.db.read("SELECT data FROM blobs") == [(b"shared",)]
    assert await store.db.read("SELECT player FROM tokens") == [(ben.id,)]
