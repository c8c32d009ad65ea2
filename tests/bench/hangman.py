"""How long a guess takes in crazy mode over a list of 100,000 words, on a real server."""

import asyncio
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


async def main(url):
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


if __name__ == "__main__":
    with scratch_server() as server:
        asyncio.run(main(server.url))
