"""Writes a release's data, and what that release answered, into a new folder beside this file.

In a checkout of the release, once: python -m tests.release.write 0.2.0
"""

import asyncio
import contextlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from fragata_client import Client
from tests.release.reading import ADMIN_TOKEN, FOR_EVER, HERE, read_room, restore_postgres, restore_sqlite
from tests.support.engines import Postgres, program
from tests.support.process import ServerProcess, fragata
from tests.support.wire import IRONCLAD, RAIDER, Wire

A_DAY = {"seconds": 86_400, "increment": 5}
GLIDER = "x = 3, y = 3\nbo$2bo$3o!"


class Story:
    """Plays the rooms. Every socket stays open to the end, so that no turn is skipped."""

    def __init__(self, wire, tokens):
        self.wire, self.tokens, self.rooms = wire, tokens, {}

    async def enter(self, code, *names, **hello):
        peers = [await self.wire.join(code, self.tokens[name], **hello) for name in names]
        for peer, name in zip(peers, names, strict=True):
            peer.name, peer.code = name, code
        return peers

    async def room(self, game, *names, listed=False, **options):
        code = await self.wire.room(self.tokens[names[0]], game, listed, **options)
        peers = await self.enter(code, *names)
        for peer in peers:
            await peer.do("sit")
        return await self.settled(*peers)

    async def settled(self, *peers):
        seq = max(peer.state["seq"] for peer in peers)
        for peer in peers:
            await peer.until(lambda state: state["seq"] >= seq)
        return peers

    async def in_turn(self, *peers):
        """The same peers, the one to move first."""
        await self.settled(*peers)
        return sorted(peers, key=lambda peer: peer.state["you"] != peer.state["view"]["to_move"])

    async def move(self, peer, **move):
        """Remembers the command, to be sent again by the tests."""
        command = {"id": f"kept-{peer.state['seq']}", "move": move}
        ok = await peer.ask("move", **command)
        assert ok["type"] == "ok", ok
        self.resend = {"room": peer.code, "who": peer.name, "command": command, "ok": ok}
        return await peer.until(lambda state: state["seq"] >= ok["seq"])

    def keep(self, title, *peers, move=None, **more):
        """The first peer is the one who can go on with `move`."""
        code = peers[0].code
        self.rooms[title] = {"code": code, "players": [peer.name for peer in peers], "move": move, **more}
        if self.resend["room"] == code:
            self.rooms[title]["resend"] = self.resend

    async def battle(self, west, east, turns):
        await self.move(west, build=RAIDER)
        await self.move(east, build=IRONCLAD)
        for _ in range(turns):
            mover, _ = await self.in_turn(west, east)
            await self.move(mover, turn=mover.state["view"]["turn"], orders=["forward"])
        return await self.in_turn(west, east)

    def keep_battle(self, title, mover, *others, **more):
        move = {"turn": mover.state["view"]["turn"], "orders": ["left"]}
        self.keep(title, mover, *others, move=move, **more)

    async def quick(self, rules, *names):
        for name in names:
            body = {"game": "frigates", "options": {"rules": rules}}
            _, link = await self.wire.call("POST", "/api/quick", self.tokens[name], json=body)
            yield (await self.enter(link["code"], name))[0]

    async def frigates(self):
        ana, ben = await self.room("frigates", "Ana", "Ben", listed=True)
        await self.move(ana, build=RAIDER)
        self.keep("shipyard", ben, ana, move={"build": IRONCLAD})

        mover, other = await self.battle(*await self.room("frigates", "Ana", "Ben", clock=A_DAY), 3)
        await self.move(other, draw=True)
        await other.do("chat", text="¿Tablas? <b>")
        await (await self.enter(other.code, "Cleo"))[0].do("chat", text="For watchers only")
        self.keep_battle("clocks, a draw offer and chat", mover, other, chat=True)

        (ana,) = await self.room("frigates", "Ana", opponent="cadet", rules="single-shot")
        await self.move(ana, build=IRONCLAD)
        await ana.until(lambda state: state["view"]["to_move"] == state["you"])
        self.keep_battle("against a computer", ana)

        mover, other = await self.battle(*[peer async for peer in self.quick("classic", "Ana", "Ben")], 2)
        await mover.do("resign")
        self.keep("rated, over", mover, other, review=True)
        mover, other = await self.battle(*[peer async for peer in self.quick("classic", "Ana", "Cleo")], 1)
        self.keep_battle("rated", mover, other)
        self.keep("waiting for a quick match", *[peer async for peer in self.quick("single-shot", "Ben")])

        ana, ben = await self.room("frigates", "Ana", "Ben")
        await self.battle(ana, ben, 4)
        await ben.do("resign")
        await ana.do("chat", text="Another?")
        for peer in (ana, ben):
            await peer.do("rematch")
        await ana.until(lambda state: state.get("next"))
        self.keep("followed by a rematch", ana, ben, review=True, chat=True)
        self.keep_battle("rematch", *await self.battle(*await self.enter(ana.state["next"], "Ana", "Ben"), 1))

        ana, ben = await self.room("frigates", "Ana", "Ben")
        await ana.do("guard", password="contraseña")
        await self.enter(ana.code, "Dan", password="contraseña")
        people = (await self.wire.get(f"/api/rooms/{ana.code}/people", self.tokens["Ana"]))["people"]
        await ana.do("remove", who=next(each["who"] for each in people if each["name"] == "Dan"))
        self.keep("password and removed", ana, ben, move={"build": RAIDER}, password="contraseña")

        ana, ben = await self.room("frigates", "Ana", "Ben")
        await self.enter(ana.code, "Cleo")
        await ana.do("guard", locked=True)
        self.keep("locked", ana, ben, move={"build": RAIDER})

    async def life(self):
        (ana,) = await self.room("life", "Ana", rows=12, cols=16, pattern=GLIDER, edges="wrap")
        await self.move(ana, step=5)
        await self.move(ana, draw={"alive": [[0, 0], [0, 1], [1, 0], [1, 1]], "dead": [[6, 8]]})
        await self.move(ana, rule="B36/S23")
        await self.move(ana, run=1000, turns=30)
        await ana.until(lambda state: state["view"]["generation"] == 35 and not state["view"]["running"])
        await ana.do("configure", shared=True)
        await self.move(ana, step=-2)
        self.keep("life, drawn on and with another rule", ana, move={"step": 3}, forms=["cells", "grid"])

        (ben,) = await self.room("life", "Ben", rows=20, cols=20, density=0.4, seed=7)
        await self.move(ben, run=1000, turns=20)
        await ben.until(lambda state: state["view"]["generation"] == 20 and not state["view"]["running"])
        self.keep("life, at a checkpoint after its last move", ben, move={"step": 1})

        (ana,) = await self.room("life", "Ana", rows=10, cols=10, pattern=GLIDER)
        await self.move(ana, step=4)
        await ana.do("resign")
        self.keep("life, over", ana)

        (ana,) = await self.room("life", "Ana", rows=10, cols=10, seed=1)
        await self.move(ana, step=1)
        await self.admin("close", ana.code)
        self.keep("closed by the host", ana)

    async def hangman(self):
        (ana,) = await self.room("hangman", "Ana", language="en", category="animals")
        await self.move(ana, guess="e")
        self.keep("hangman alone", ana, move={"guess": "a"})

        (ana,) = await self.room("hangman", "Ana", mode="crazy")
        await self.move(ana, guess="a")
        self.keep("hangman, crazy", ana, move={"guess": "o"})

        (ana,) = await self.room("hangman", "Ana", mode="bonus", words=["murciélago", "cigüeña"])
        await self.move(ana, guess="a")
        self.keep("hangman, bonus, from its own list", ana, move={"guess": "i"})

        (ben,) = await self.room("hangman", "Ben", words=["ñandú"])
        for letter in "zñandu":
            await self.move(ben, guess=letter)
        self.keep("hangman, over", ben)

        party = await self.room("hangman", "Ana", "Ben", "Cleo", party="together", turn_seconds=600)
        await party[0].do("start")
        await self.move((await self.in_turn(*party))[0], guess="e")
        self.keep("hangman party", *await self.in_turn(*party), move={"guess": "s"})

        party = await self.room("hangman", "Ana", "Ben", "Cleo", party="setter", turn_seconds=None)
        await party[0].do("start")
        await self.settled(*party)
        setter = next(peer for peer in party if peer.state["you"] == peer.state["view"]["setter"])
        await self.move(setter, word="barco de vela")
        await self.move((await self.in_turn(*party))[0], guess="a")
        self.keep("hangman with a setter", *await self.in_turn(*party), move={"guess": "v"})

    async def admin(self, *args):
        done = await asyncio.to_thread(fragata, "admin", *args, "--server", self.wire.url)
        assert done.returncode == 0, done.stderr


async def play(server):
    async with Wire(server.url) as wire:
        clients = {name: await Client.login(server.url, name) for name in ("Ana", "Ben", "Cleo", "Dan")}
        story = Story(wire, {name: client.token for name, client in clients.items()})
        await story.frigates()
        await story.life()
        await story.hangman()
        await story.admin("ban", "192.0.2.0/24", "--reason", "spam")
        recovery = await clients["Ana"].new_recovery_code()
        server.popen.terminate()
        await asyncio.to_thread(server.popen.wait)
    return {"tokens": story.tokens, "recovery_code": recovery, "rooms": story.rooms}


async def note_answers(server, kept):
    paths = ("/api/me", "/api/me/rooms", "/api/me/history", "/api/games/frigates/leaderboard")
    async with Wire(server.url) as wire:
        kept["server"] = (await wire.get("/api/server"))["id"]
        kept["bans"] = await wire.get("/api/admin/bans", ADMIN_TOKEN)
        kept["answers"] = {
            name: {path: await wire.get(path, token) for path in paths}
            for name, token in kept["tokens"].items()
        }
        for answers in kept["answers"].values():
            for listed in answers["/api/me/rooms"]["rooms"] + answers["/api/me/history"]["rooms"]:
                del listed["watchers"]  # of the moment, not stored data
        for room in kept["rooms"].values():
            room["answers"], _ = await read_room(wire, kept["tokens"], room)


def write_database(folder, engine, scratch, postgres):
    """The answers are those of a server that has opened the very file that is kept."""
    if engine == "sqlite":
        with ServerProcess("--data", str(scratch / "played")) as server:
            kept = asyncio.run(play(server))
        with contextlib.closing(sqlite3.connect(scratch / "played" / "fragata.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "sqlite.db")])
        flags = ["--data", restore_sqlite(folder, scratch / "read")]
    else:
        url = postgres.fresh()
        with ServerProcess("--database", url) as server:
            kept = asyncio.run(play(server))
        dump = subprocess.check_output([program("pg_dump", "postgresql"), "-Ox", url], text=True)
        # These lines belong to one version of psql and of the server.
        dump = re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout|--).*\n|^\n", "", dump)
        (folder / "postgres.sql").write_text(dump, encoding="utf-8")
        flags = ["--database", restore_postgres(folder, postgres)]
    with ServerProcess(*flags, *FOR_EVER) as server:
        asyncio.run(note_answers(server, kept))
    save(folder / f"{engine}.json", kept)


def commands(*words):
    """Each subcommand, with its flags and whether they take a value."""
    text = fragata(*words, "--help").stdout
    options, _, below = text.partition("\nOptions:\n")[2].partition("\nCommands:\n")
    found = re.findall(r"(?m)^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)( \S)?", options)
    flags = {flag: bool(value) for names, value in found for flag in re.findall(r"-[\w-]+", names)}
    yield " ".join(words), {flag: value for flag, value in flags.items() if flag != "--help"}
    for name in re.findall(r"(?m)^  (\S+)", below):
        yield from commands(*words, name)


def save(path, data):
    path.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def main(version):
    from fragata_client.terminal import preferences

    folder = HERE / version
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name, Postgres() as postgres:
        scratch = Path(name)
        os.environ.update(
            FRAGATA_HOST="127.0.0.1",
            FRAGATA_DATA=str(scratch / "data"),
            FRAGATA_CONFIG_DIR=str(scratch / "config"),
            FRAGATA_ADMIN_TOKEN=ADMIN_TOKEN,
        )
        for engine in ("sqlite", "postgres"):
            write_database(folder, engine, scratch, postgres)
        recent = (preferences.Identity(None, "Ana"),)
        preferences.save(name="Ana", language="es", captain="officer", recent=recent, muted=("5f0c1e7a",))
        shutil.copytree(scratch / "config", folder / "config")
        save(folder / "commands.json", dict(commands()))


if __name__ == "__main__":
    main(sys.argv[1])
