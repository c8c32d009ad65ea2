"""How a kept database is opened and questioned, by the script that wrote it and by the tests."""

import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

from tests.support.engines import program

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/commands.json"))
ADMIN_TOKEN = "only-for-these-tests"
#: However old the data grows, nothing in it may expire under a test.
FOR_EVER = [f"--keep-{what}=100000" for what in ("unplayed", "unfinished", "guests")]


def restore_sqlite(release, data):
    data.mkdir()
    shutil.copy(release / "sqlite.db", data / "fragata.db")
    return str(data)


def restore_postgres(release, postgres):
    url = postgres.fresh()
    command = [
        program("psql", "postgresql"),
        "-Xq1",
        "-vON_ERROR_STOP=1",
        "-f",
        release / "postgres.sql",
        url,
    ]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return url


def differences(now, then, path=""):
    """Where an answer no longer says what it did. It may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from differences(now.get(key, "(missing)"), then[key], f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif now != then:
        yield f"{path} was {then!r} and is {now!r}"


def _timeless(answer):
    if isinstance(answer, dict) and answer.get("type") == "state" and "remaining" in answer:
        return answer | {"remaining": answer["remaining"] > 0}
    if isinstance(answer, dict) and "cause" in answer:
        return {"code": answer["code"], "cause": answer["cause"]}
    return answer


async def read_room(wire, tokens, room):
    """What each player, an outsider and a watcher are told of a room, and the sockets of those let in."""
    answers, peers, password = {}, {}, room.get("password")
    # The player to move comes first and stays: the turn of an absent one may be skipped.
    for name in dict.fromkeys([*room["players"], "Cleo", "Dan", "watcher"]):
        peer = await wire.open(room["code"])
        await peer.send(type="hello", token=tokens.get(name), password=password)
        answers[name] = _timeless(first := await peer.receive())
        if first["type"] == "state":
            peers[name] = peer
            if room.get("chat"):
                answers[f"chat of {name}"] = await peer.next("chat")
    paths = ["/record", *(f"/record?format={form}" for form in room.get("forms", []))]
    headers = {"X-Room-Password": quote(password)} if password else {}
    for path in paths + ["/ask/review"] * room.get("review", False):
        token = tokens[room["players"][0]]
        status, answer = await wire.call("GET", f"/api/rooms/{room['code']}{path}", token, headers=headers)
        answers[path] = [status, _timeless(answer)]
    status, answer = await wire.call("GET", f"/api/rooms/{room['code']}")
    answers["with no token or password"] = [status, _timeless(answer)]
    return answers, peers
