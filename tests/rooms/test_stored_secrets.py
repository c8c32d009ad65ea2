"""What someone who has the database can learn of passwords and addresses."""

import asyncio
import hashlib
import json

import pytest

from fragata_server.rooms import passwords
from fragata_server.rooms.model.access import Access, Visitor
from fragata_shared.refusal import Refusal


async def state_with(wire, code, password):
    return (await wire.call("GET", f"/api/rooms/{code}", headers={"X-Room-Password": password}))[0]


def counting_slow_hashes(monkeypatch):
    made, scrypt = [], hashlib.scrypt
    monkeypatch.setattr(
        hashlib, "scrypt", lambda *args, **costs: made.append(costs) or scrypt(*args, **costs)
    )
    return made


async def test_a_password_is_stored_only_under_a_slow_hash(start_still):
    async with start_still() as (server, wire):
        ana, digests = await wire.player(), set()
        for password in ("parrot", "plank"):
            code = await wire.room(ana)
            owner = await wire.join(code, ana)
            for _ in range(2):  # the second is a resend
                await owner.send(type="guard", id="same", password=password)
                assert (await owner.next("ok", "error"))["seq"] == 1
            digests.update(
                await server.db.read("SELECT digest FROM entries WHERE room = ? AND seq = 1", code)
            )
        stored = (await server.context.directory.open(code)).seating.access.password
    assert len(digests) == 1
    assert stored[16:] == hashlib.scrypt(b"plank", salt=stored[:16], n=2**14, r=8, p=2, dklen=32)


async def test_a_class_that_types_a_password_after_a_restart_costs_few_slow_hashes(start_still, monkeypatch):
    async with start_still() as (_, wire):
        code, owner, guest = await wire.seated()
        made = counting_slow_hashes(monkeypatch)
        assert await guest.refused("guard", password="mine") == ("unauthorized", "not_owner")
        await owner.do("guard", password="parrot")
        assert len(made) == 1
    async with start_still() as (_, wire):
        assert await state_with(wire, code, "plank") == 401
        await asyncio.gather(*(wire.join(code, password=" parrot") for _ in range(30)))
        assert await state_with(wire, code, "plank") == 401
        assert len(made) <= 4


async def test_guesses_that_wait_together_for_a_slow_hash_are_still_limited(start_still):
    async with start_still() as (_, wire):
        code, owner, _ = await wire.seated()
        await owner.do("guard", password="parrot")
    async with start_still(guesses_per_minute=1) as (_, wire):
        answers = await asyncio.gather(*(state_with(wire, code, word) for word in "abc"))
        assert sorted(answers) == [401, 429, 429]


async def test_a_password_holds_on_a_node_that_has_never_seen_it(nodes):
    one, other = nodes
    code, owner, _ = await one.seated()
    await owner.do("guard", password="parrot")
    assert await other.turned_away(code, password="plank") == ("wrong_password", 4401)
    await other.join(code, password="parrot")


async def test_the_first_releases_hashes_still_guard_their_rooms(server):
    salt = bytes(range(16))
    fast = salt + hashlib.blake2b(b"parrot", salt=salt).digest()[:16]
    known = passwords.Passwords(server.services.workers)
    assert (known.matches(fast, "parrot "), known.matches(fast, "plank")) == (True, False)
    access = Access(barred=frozenset([hashlib.sha256(b"192.0.2.1").hexdigest()[:8]]))
    access.check(Visitor(None, "192.0.2.2"), False, b"key")
    with pytest.raises(Refusal, match="need a name"):
        access.check(Visitor(None, "192.0.2.1"), False, b"key")


async def with_someone_removed(wire):
    code, owner, guest = await wire.seated()
    await owner.do("remove", who=(await wire.get("/api/me", guest.token))["id"])
    return code


async def test_a_removed_address_is_kept_under_a_key_that_is_not_in_the_database(start_still, tmp_path):
    async with start_still() as (_, wire):
        code = await with_someone_removed(wire)
    key, database = tmp_path / "data" / "address.key", (tmp_path / "data" / "fragata.db").read_bytes()
    for secret in (key.read_bytes(), b"127.0.0.1", hashlib.sha256(b"127.0.0.1").hexdigest()[:8].encode()):
        assert secret not in database
    assert key.stat().st_mode & 0o077 == 0
    async with start_still() as (_, wire):
        assert await wire.turned_away(code) == ("name_needed", 4401)
    async with start_still(address_key="another key, as good as lost") as (_, wire):
        await wire.join(code)


async def test_nodes_share_the_key_and_count_rates_under_it(nodes):
    one, other = nodes
    assert await other.turned_away(await with_someone_removed(one)) == ("name_needed", 4401)
    buckets = await one.server.db.read("SELECT key FROM rates")
    assert buckets and "127.0.0.1" not in json.dumps(buckets)
