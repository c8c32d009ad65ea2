"""Melees between computers, against the targets in docs/melee.md.

Name parts to run only those: speed, ladder, fleets, builds. `ranking` runs only when it is named.
"""

import asyncio
import itertools
import math
import statistics
import sys
import tempfile
import time
from collections import Counter
from random import Random

from fragata_client.browser import web_files
from fragata_server.app import serving
from fragata_server.games.melee import captains, chart
from fragata_server.games.melee.battle import Launched
from fragata_shared.frigates.builds import FULL_BUILDS
from tests.games.melee.battles import fight
from tests.support.servers import local_settings
from tests.support.wire import Wire

STRONGEST = captains.STRONGEST.split()
#: How many games are played, by the number of ships.
GAMES = {2: 400, 4: 200, 8: 80}
#: For seat 1, by winner.
POINTS = {"1": 1, None: 0.5, "2": 0}


def share(count, total):
    """With its 95% margin."""
    part = count / total
    return f"{part:.0%} ±{196 * math.sqrt(part * (1 - part) / total):.0f}"


def ladder():
    """Half the ships have each captain, in builds of their own choice."""
    good = True
    for (ships, games), pair in itertools.product(
        {2: 100, 4: 40, 8: 24}.items(), (("officer", "cadet"), ("captain", "officer"))
    ):
        names = pair * (ships // 2)
        winners = (fight(names, seed=seed).result[0] for seed in range(games))
        wins = Counter(seat and names[int(seat) - 1] for seat in winners)
        won, lost = (wins[name] for name in pair)
        print(f"{ships} ships, {' v '.join(pair)}: {won}-{lost}, {wins[None]} drawn", end="; ")
        print(f"{share(won, won + lost)} of those decided (target 65)")
        good &= won >= 0.65 * (won + lost)
    return good


def fleet(ships, games):
    """All are captains. A game counts for the start of its winner, or is split between those who drew."""
    rounds, drawn, points = [], 0, dict.fromkeys((start.square for start in chart.starts(ships)), 0.0)
    for seed in range(games):
        table = fight(["captain"] * ships, seed=seed)
        starts = next(event.starts for event in table.events if isinstance(event, Launched))
        first = [seat for seat, rank in table.state.result.ranks.items() if rank == 1]
        for seat in first:
            points[starts[seat].square] += 1 / len(first)
        rounds.append(table.state.round)
        drawn += len(first) > 1
    median, off = statistics.median(rounds), max(abs(each / games - 1 / ships) for each in points.values())
    margin = 1.96 * math.sqrt((ships - 1) / ships**2 / games)
    print(f"{ships} ships, {games} games: {share(drawn, games)} drawn (target 20)", end="; ")
    print(f"median {median:g} rounds (target 5 to 12), longest {max(rounds)}")
    print("  starts:", *(f"{square} {each / games:.0%}" for square, each in points.items()), end="; ")
    print(f"the furthest is {100 * off:.1f} points from fair (target 5; chance gives ±{100 * margin:.1f})")
    return drawn < 0.2 * games and 5 <= median <= 12 and off <= max(0.05, 1.5 * margin)


def fleets():
    met = [fleet(ships, games) for ships, games in GAMES.items()]
    return all(met)


def score(build, games, chance):
    """Between two captains, against `STRONGEST` in turn."""
    rivals = itertools.islice(itertools.cycle(chance.sample(STRONGEST, len(STRONGEST))), games)
    results = (fight(["captain"] * 2, [build, rival], chance.getrandbits(32)).result[0] for rival in rivals)
    return sum(POINTS[winner] for winner in results)


def ranking():
    """Where `STRONGEST` comes from. Every build plays a few games, and the better ones play more."""
    chance, field, points, played = Random(1), list(map(str, FULL_BUILDS)), Counter(), 0
    for games, kept in ((5, 50), (9, 26), (28, 14)):
        points.update({build: score(build, games, chance) for build in field})
        field, played = sorted(field, key=points.__getitem__, reverse=True), played + games
        print(f"after {played} games:", *(f"{build} {points[build] / played:.0%}" for build in field[:26]))
        field = field[:kept]
    return True


def builds(each=6):
    """The best 14, each against each. The best of many noisy scores flatters, so it plays again."""
    chance, points = Random(2), Counter()
    for (one, other), _ in itertools.product(itertools.combinations(STRONGEST, 2), range(each)):
        won = POINTS[fight(["captain"] * 2, [one, other], chance.getrandbits(32)).result[0]]
        points.update({one: won, other: 1 - won})
    games = each * (len(STRONGEST) - 1)
    print(f"in {games} games each:", *(f"{build} {won / games:.0%}" for build, won in points.most_common()))
    best = points.most_common(1)[0][0]
    again = score(best, 196, chance)
    print(f"{best} in 196 more: {share(again, 196)} (target 65)")
    return again <= 0.65 * 196


async def waits_for_seven(wire, token, rounds=4):
    """From the move that begins a round until seven captains have sealed."""
    options = {"ships": 8, "computers": ["captain"] * 7, "round_seconds": None}
    peer, waits = await wire.join(await wire.room(token, "melee", **options), token), []
    await peer.do("sit")
    await peer.until(lambda state: state["awaited"] == ["1"])
    move = {"build": {"actions": 1, "armour": 8, "power": 1, "range": 1}}
    for number in range(1, rounds + 1):
        began = time.perf_counter()
        if "1" not in (await peer.do("move", move=move))["awaited"]:  # sunk
            break
        await peer.until(lambda state: state["awaited"] == ["1"])
        waits.append(time.perf_counter() - began)
        move = {"round": number, "orders": []}
    return waits


async def on_a_server(games=12):
    with tempfile.TemporaryDirectory() as data:
        settings = local_settings(host="127.0.0.1", port=0, data=data)
        async with serving(settings, web_files()) as server, Wire(server.url) as wire:
            token = await wire.player()
            return [wait for _ in range(games) for wait in await waits_for_seven(wire, token)]


def speed():
    waits = asyncio.run(on_a_server())
    print(
        f"seven captains, {len(waits)} rounds on a server: median {statistics.median(waits):.2f} s", end=", "
    )
    print(f"worst {max(waits):.2f} s (target 1)")
    return max(waits) <= 1


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, ladder, fleets, builds, ranking)}
    met = [parts[name]() for name in sys.argv[1:] or list(parts)[:-1]]
    sys.exit(not all(met))
