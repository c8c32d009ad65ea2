"""`python -m tests.faults.fuzz TARGET FOLDER SECONDS` leaves what it finds in FOLDER, as `found-*`."""

import resource
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["fragata_server", "fragata_shared", "tomllib"]):
    from tests.faults.scale import SEED
    from tests.faults.seeds import spoil
    from tests.faults.targets import TARGETS, attempt

MEMORY = 2**30


def main(name, folder, seconds):
    _, seeds, structure = TARGETS[name]
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(data)

    def run(data):
        try:
            attempt(name, data)
        except Exception as error:  # keep the shortest input for each fault, and go on
            place = traceback.extract_tb(error.__traceback__)[-1]
            file = folder / f"found-{type(error).__name__}-{Path(place.filename).stem}-{place.name}"
            if not file.exists() or len(data) < file.stat().st_size:
                file.write_bytes(data)

    def mutate(data, limit, seed):
        # Coverage cannot see into msgspec or a regular expression, so some changes are made blind.
        chance = Random(seed)
        blind = chance.random() < (0.5 if structure else 0.1)
        return spoil(data, chance, structure)[:limit] if blind else atheris.Mutate(data, limit)

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    flags = {
        "max_total_time": seconds,
        "seed": SEED,
        "max_len": 8192,
        "timeout": 120,
        "report_slow_units": 120,
        "rss_limit_mb": MEMORY >> 20,
        "print_final_stats": 1,
        "artifact_prefix": folder / "found-",
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(arguments, run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
