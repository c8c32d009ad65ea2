"""The solver's speed and memory, the captains' tournament and the even deals.

With `--deals`, only the deals. With `--table`, all 14,400 pairings.
"""

import itertools
import resource
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from fragata_game import History
from fragata_server.games.frigates import solver
from fragata_server.games.frigates.review import review
from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import launch
from tests.games.frigates.duels import CAPTAINS, RULES, dealt, match, play_out

KNOWN = {"classic": (6190, 6122, 2088), "single-shot": (5464, 5366, 3570)}
PAIRINGS = list(itertools.product(FULL_BUILDS, repeat=2))


def solve(rules, first, second):
    return solver.verdict(rules, {"west": launch("west", first), "east": launch("east", second)}, "west")


def table(rules):
    began, results = time.process_time(), np.zeros((len(FULL_BUILDS),) * 2)
    # Pairings that share tables come together, so that none is worked out twice.
    for pair in sorted(PAIRINGS, key=lambda pair: sorted((b.actions, b.range) for b in pair)):
        results[*map(FULL_BUILDS.index, pair)] = {"west": 1, "east": -1, None: 0}[solve(rules, *pair).winner]
    row = tuple(int((results == each).sum()) for each in (1, -1, 0))
    seconds = time.process_time() - began
    print(f"{rules}: first wins {row[0]}, second {row[1]}, drawn {row[2]} ({seconds:.0f} s)")
    edge = (results - results.T) / 2
    print("  strongest:", *(FULL_BUILDS[n] for n in np.argsort(-edge.sum(axis=1), kind="stable")[:20]))
    print("  the mix with no counter:", *(f"{build} ({share:.0%})" for build, share in equilibrium(edge)))
    return row == KNOWN[rules]


def equilibrium(edge, rounds=100_000):
    """Fictitious play: each round picks the best answer to all the earlier picks."""
    totals, picks = edge.mean(axis=1), Counter()
    for _ in range(rounds):
        answer = totals.argmax()
        picks[FULL_BUILDS[answer]] += 1
        totals += edge[:, answer]
    return [(build, count / rounds) for build, count in picks.most_common() if count > rounds / 100]


def cold(rules, first, second):
    solver.forget()
    began = time.process_time()
    solve(rules, first, second)
    return time.process_time() - began


def speed(rules):
    median = statistics.median(cold(rules, *pair) for pair in Random(1).sample(PAIRINGS, 60))
    # The most tables are needed where both ships must land the most hits.
    heavy = [build for build in FULL_BUILDS if build.power == 1 and build.armour == 8]
    pairs = itertools.combinations_with_replacement(heavy, 2)
    worst, first, second = max((cold(rules, a, b), str(a), str(b)) for a, b in pairs)
    print(f"{rules}: median {median:.3f} s (target 0.5), worst {worst:.2f} s (target 3), {first} v {second}")
    return median <= 0.5 and worst <= 3


def crowd():
    """Fills the cache on a worker thread, while this one tries to wake each millisecond."""
    delays = []
    with ThreadPoolExecutor(1) as worker:
        pairs = Random(2).sample(PAIRINGS, 250)
        work = worker.submit(lambda: [solve(RULES[n % 2], *pair) for n, pair in enumerate(pairs)])
        while not work.done():
            began = time.perf_counter()
            time.sleep(0.001)
            delays.append((time.perf_counter() - began) * 1000 - 1)
        work.result()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    late = statistics.quantiles(delays, n=100)[-1]
    print(f"250 pairings: peak {peak:.0f} MB (target 200); another thread is late by {late:.1f} ms (p99)")
    return peak < 200


def tournament(rules, same_builds, games=60):
    good = True
    for weaker, stronger in itertools.pairwise(CAPTAINS):
        tables = list(match(stronger, weaker, rules, games, same_builds))
        wins = Counter(each.result[0] for each in tables)
        line = f"{stronger} v {weaker}: won {wins['west']}, drew {wins[None]}, lost {wins['east']}"
        good &= wins["west"] > wins["east"]
        if stronger == "admiral":
            reviews = (review(History(each.setup, each.events, {})) for each in tables)
            slips = [bool(turn.lost) for each in reviews for turn in each.turns if turn.seat == "west"]
            line += f"; {sum(slips)} slips in {len(slips)} turns"
            good &= not any(slips)
        print(f"{rules}, {'the same build' if same_builds else 'their own builds'}, {line}")
    return good


def even(rules, games=200):
    tables, seconds = [], []
    for seed in range(games):
        solver.forget()
        began = time.process_time()
        tables.append(dealt(seed, rules=rules))
        seconds.append(time.process_time() - began)
    deals = [each.setup.deal for each in tables]
    decided = sum(bool(solver.verdict(rules, deal.ships, deal.to_move).winner) for deal in deals)
    different = len({(deal.ships["west"], deal.ships["east"], deal.to_move) for deal in deals})
    print(f"{rules}, {games} deals: {different} different, {decided} decided at the start (target 0)")
    print(f"  dealing: median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s")
    wins = Counter()
    for seed, each in enumerate(tables):
        winner = play_out(each, "captain", "captain", seed).result[0]
        wins[winner and ("first" if winner == each.setup.deal.to_move else "second")] += 1
    turns = statistics.median(each.state.turn - 1 for each in tables)
    print(
        f"  two captains: first mover won {wins['first']}, second {wins['second']},",
        f"drawn {wins[None]} (target under {games // 2}); median {turns:.0f} turns",
    )
    return not decided and wins[None] < games / 2


if __name__ == "__main__":
    if "--table" in sys.argv:
        met = [table(rules) for rules in RULES]
    elif "--deals" in sys.argv:
        met = [even(rules) for rules in RULES]
    else:
        met = [*map(speed, RULES), crowd(), *itertools.starmap(tournament, itertools.product(RULES, (0, 1)))]
        met += map(even, RULES)
    sys.exit(not all(met))
