"""Life's engine beside Golly's QuickLife: `python -m tests.bench.life`. In CPU time, best of three."""

import multiprocessing
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from fragata_server.games.life import jit_loading
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.bounded.timeline import Timeline
from fragata_server.games.life.rule import Rule
from tests.support.life_engine import CONWAY, R_PENTOMINO, write_for_golly

CASES = {"soup 1024²": (1024, 1000), "soup 4096²": (4096, 200), "R-pentomino 4096²": (4096, 1000)}


def make_board(case):
    side = CASES[case][0]
    if case.startswith("soup"):
        return Board.random(side, side, 0.35, 1)
    return Board.blank(side, side).with_cells((row + side // 2, col + side // 2) for row, col in R_PENTOMINO)


def best(action, clock=time.process_time):
    times = []
    for _ in range(3):
        start = clock()
        action()
        times.append(clock() - start)
    return min(times)


def children_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def golly(board, rule, generations):
    """Less the time that it takes to read the file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.rle")
        write_for_golly(path, board, rule)

        def run(count):
            command = ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", str(count), path]
            return best(lambda: subprocess.run(command, check=True, capture_output=True), children_time)

        return max(run(generations) - run(0), 1e-4)


def apart(fast, measure, *arguments):
    """In a process of its own, with or without the kernel."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(with_stepper, fast, measure, *arguments).result()


def with_stepper(fast, measure, *arguments):
    jit_loading.allow_loading(False)
    if fast and not engine.load_kernel():
        sys.exit("needs the `fast` extra")
    return measure(*arguments)


def stepping(case):
    board, generations = make_board(case), CASES[case][1]
    return best(lambda: engine.step(board, CONWAY, False, generations))


def extras():
    """What another rule, and a timeline that is asked for 1 or 500 generations at a time, cost."""
    board = make_board("soup 1024²")

    def through_timeline(stride):
        timeline = Timeline(board, CONWAY, False)
        for generation in range(stride, 3001, stride):
            timeline.seek(generation)

    bare = best(lambda: engine.step(board, CONWAY, False, 3000))
    other = best(lambda: engine.step(board, Rule.parse("B36/S23"), False, 3000))
    single, bulk = best(lambda: through_timeline(1)), best(lambda: through_timeline(500))
    return (
        f"B36/S23 {other / bare:.2f}× the time; timeline {bulk / bare:.2f}× in seeks of 500, "
        f"{(single - bare) / 3000 * 1e6:.0f} µs more a seek of 1"
    )


def jumps(generations):
    # This rule never settles, so no cycle shortens the jumps.
    timeline = Timeline(make_board("soup 1024²"), Rule.parse("B34/S34"), True)
    timeline.seek(generations)
    worst = max(random.Random(1).sample(range(generations), 2000), key=timeline.cost)
    steps, start = timeline.cost(worst), time.process_time()
    timeline.seek(worst)
    return f"{(time.process_time() - start) * 1000:.0f} ms ({steps} generations)"


def memory(generations):
    timeline = Timeline(Board.random(16384, 16384, 0.35, 1), CONWAY, False)
    timeline.seek(generations)
    status = Path("/proc/self/status").read_text()
    return f"{int(status.split('VmHWM:')[1].split()[0]) * 1024 / 1e6:.0f} MB"


def main():
    if not shutil.which("bgolly"):
        sys.exit("needs golly")
    print("10⁹ cells a second; targets on soups: numpy 4× bounded, fast 40× bounded and 10× unbounded")
    for case, (side, generations) in CASES.items():
        board, cells = make_board(case), side * side * generations / 1e9
        bounded = golly(board, f"B3/S23:P{side},{side}", generations)
        unbounded = golly(board, "B3/S23", generations)
        print(f"{case}, {generations} generations")
        print(f"  Golly  {cells / bounded:7.1f} bounded, {cells / unbounded:.1f} unbounded")
        for name, fast in (("numpy", False), ("fast", True)):
            ours = apart(fast, stepping, case)
            ratios = f"{bounded / ours:.1f}× bounded, {unbounded / ours:.2f}× unbounded"
            print(f"  {name:6} {cells / ours:7.1f}  {ratios}", flush=True)
    for name, fast in (("numpy", False), ("fast", True)):
        print(f"{name}, 1024²: {apart(fast, extras)}")
        print(
            f"{name}, worst jump in 30,000 generations of 1024² (target 100 ms):", apart(fast, jumps, 30_000)
        )
        print(f"{name}, memory at 16384² (target 400 MB):", apart(fast, memory, 36), flush=True)


if __name__ == "__main__":
    main()
