"""The endless plane beside bgolly: `python -m tests.bench.life_plane [fast] [numpy]`. In CPU time."""

import statistics
import subprocess
import sys
import time

from fragata_server.games.life import jit_loading
from fragata_server.games.life.plane import run, step
from tests.bench.life import children_time
from tests.support.life_engine import COLLECTION, open_on_plane

MEMORY_MB = 1024
#: By Golly's algorithm: each pattern and its generations.
CASES = {
    "HashLife": {
        "Life/Methuselahs/lidka-predecessor.rle": 2**15,
        "Life/Breeders/breeder.lif": 2**20,
        "HashLife/metapixel-galaxy.mc.gz": 2**16,
        "HashLife/metapixel-p216-gun.mc.gz": 2**14,
        "HashLife/catacryst.mc": 2**20,
        "HashLife/mosquito5.mc": 2**24,
        "HashLife/gotts-dots.mc": 2**30,
        "HashLife/unlimited-novelty.mc": 2**18,
        "Life/Puffers/puffer-train.rle": 2**24,
    },
    "QuickLife": {
        "Life/Methuselahs/acorn.lif": 5206,
        "Life/Methuselahs/rabbits.lif": 17331,
        "Life/Methuselahs/blom.rle": 23314,
        "Life/Methuselahs/iwona.rle": 28786,
        "Life/Methuselahs/justyna.rle": 26458,
        "Life/Methuselahs/lidka-predecessor.rle": 29055,
        "Life/Methuselahs/rabbits-relation-17465.rle": 17465,
        "Life/Puffers/line-puffer-unstable.rle": 5000,
    },
}


def best(action, clock):
    """Of up to five runs, or as many as fit in a second."""
    times = []
    while len(times) < 5 and sum(times) < 1:
        start = clock()
        action()
        times.append(clock() - start)
    return min(times)


def golly(file, algorithm, generations):
    """Less the time to read the file. HashLife gets the better of one jump and doubling ones."""

    def seconds(*flags):
        command = ["bgolly", "-a", algorithm, "-M", str(MEMORY_MB), "-q", "-q", *map(str, flags), file]
        return best(lambda: subprocess.run(command, check=True, capture_output=True), children_time)

    ways = [("-i", generations), ("-2",)] if algorithm == "HashLife" else [()]
    return min(seconds("-m", generations, *way) for way in ways) - seconds("-m", 0)


def ours(file, kernel, generations):
    run.loader.kernel = kernel
    pattern, rule, _ = open_on_plane(file)
    return best(lambda: step(pattern, rule, generations, MEMORY_MB << 20), time.process_time)


def main():
    jit_loading.allow_loading(False)
    if not run.loader.load():
        sys.exit("needs the `fast` extra")
    kernels = {"fast": run.loader.kernel, "numpy": None}
    kernels = {name: kernels[name] for name in sys.argv[1:] or kernels}
    for algorithm, cases in CASES.items():
        print(f"Milliseconds, and speed as a multiple of Golly's {algorithm}")
        speeds = {name: [] for name in kernels}
        for name, generations in cases.items():
            file = COLLECTION / name
            theirs = golly(file, algorithm, generations)
            line = f"  {file.name:28}{generations:>14,}  Golly {theirs * 1000:7.1f}"
            for kind, kernel in kernels.items():
                seconds = ours(file, kernel, generations)
                speeds[kind].append(theirs / seconds)
                line += f"  {kind} {seconds * 1000:7.1f} {theirs / seconds:6.2f}×"
            print(line, flush=True)
        means = (f"{kind} {statistics.geometric_mean(each):.2f}×" for kind, each in speeds.items())
        print("  geometric mean:", ", ".join(means))


if __name__ == "__main__":
    main()
