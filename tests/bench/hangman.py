"""How long a guess takes on a real server: in crazy mode over 100,000 words, and in a race of 200."""

import argparse
import asyncio
import json
import statistics
import time
from random import Random

from tests.support.process import scratch_server
from tests.support.wire import Wire

GAMES = 10
LETTERS = "eaosrnidlctumpbgvyqhfzjñxkw"


def dictionary(lengths):
    chance, words = Random(1), set()
    while len(words) < 100_000:
        words.add("".join(chance.choices(LETTERS + "áéó", range(30, 0, -1), k=chance.choice(lengths))))
    return sorted(words)


async def crazy(url):
    async with Wire(url) as wire:
        token = await wire.player()
        for name, lengths in [("words of 5 to 12 letters", range(5, 13)), ("all of 9 letters", [9])]:
            words, delays = dictionary(lengths), []
            for _ in range(GAMES):
                peer = await wire.join(await wire.room(token, "hangman", mode="crazy", words=words), token)
                await peer.do("sit")
                for letter in LETTERS:
                    if peer.state["status"] == "playing":
                        began = time.perf_counter()
                        await peer.do("move", move={"guess": letter})
                        delays.append((time.perf_counter() - began) * 1000)
            print(f"{name}: median {statistics.median(delays):.1f} ms, worst {max(delays):.1f} ms")


class Racer:
    """Reads all that it is sent, but parses only answers: 200 of them share one process, and one clock."""

    def __init__(self, peer):
        self.ws, self.answers = peer.ws, asyncio.Queue()
        self.states = self.size = self.sent = 0
        self.reading = asyncio.create_task(self.read())

    async def read(self):
        async for message in self.ws:
            self.size += len(message.data)
            if message.data.startswith('{"type":"state"'):
                self.states += 1
            elif message.data.startswith(('{"type":"ok"', '{"type":"error"')):
                self.answers.put_nowait(json.loads(message.data))

    async def ask(self, kind, **fields):
        self.sent += 1
        await self.ws.send_json({"type": kind, "id": str(self.sent), **fields})
        return await self.answers.get()

    async def guess_a_word(self, pause, chance, delays):
        for letter in chance.sample(LETTERS, len(LETTERS)):
            await asyncio.sleep(chance.uniform(0, 2 * pause))
            began = time.perf_counter()
            answer = await self.ask("move", move={"guess": letter})
            if answer["type"] == "error":
                assert answer["cause"] in ("between_rounds", "game_over"), answer
                return
            delays.append((time.perf_counter() - began) * 1000)


async def race(url, players, rounds, pause):
    async with Wire(url) as wire:
        token, chance, delays = await wire.player("Teacher"), Random(1), []
        code = await wire.room(token, "hangman", party="race", rounds=rounds, turn_seconds=600)
        host = Racer(await wire.join(code, token))
        racers = [Racer(await wire.join(code, await wire.player(f"Pupil {n}"))) for n in range(players)]
        late = racers[: players // 20]

        async def take_part(racer, first_round):
            if first_round and racer in late:
                await asyncio.sleep(chance.uniform(0, 5 * pause))
                assert (await racer.ask("sit"))["type"] == "ok"
            await racer.guess_a_word(pause, chance, delays)

        for racer in racers[len(late) :]:
            assert (await racer.ask("sit"))["type"] == "ok"
        for each in (host, *racers):
            each.states = each.size = 0
        for number in range(rounds):
            assert (await host.ask("start"))["type"] == "ok"
            await asyncio.gather(*(take_part(racer, number == 0) for racer in racers))
        states, size = (sum(getattr(each, name) for each in (host, *racers)) for name in ("states", "size"))
        p99 = statistics.quantiles(delays, n=100)[98]
        print(
            f"a race of {players}, {len(late)} late, each guessing every {pause:g} s: "
            f"{len(delays)} guesses, "
            f"median {statistics.median(delays):.1f} ms, p99 {p99:.1f} ms, worst {max(delays):.1f} ms; "
            f"{states / len(delays):.2f} states and {size / len(delays) / 1024:.0f} KiB sent for each"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["crazy", "race"])
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pause", type=float, default=1.0, help="mean seconds between a player's guesses")
    args = parser.parse_args()
    with scratch_server() as server:
        if args.only != "race":
            asyncio.run(crazy(server.url))
        if args.only != "crazy":
            asyncio.run(race(server.url, args.players, args.rounds, args.pause))
