"""A class of 20 bots in `fragata arena`, at 10 games a pairing."""

import resource
import tempfile
import time
from pathlib import Path

from fragata.games.frigates.bots import starter
from tests.support.process import fragata

HEAD = 'import random\ndef build(view): return "6/1/4/4"\ndef turn(view): return '
CAREFUL = starter("en").replace("4/5/3/3", "6/1/3/5").replace("-10 *", "-1000 * after.can_be_hit() - 10 *")
BOTS = {
    "starter": starter("en"),
    "careful": CAREFUL,
    "random": HEAD + "random.choice(view.legal_turns())",
    "circling": HEAD + '["fire"] if view.can_hit() else ["left"]',
}


def processor_seconds():
    """Of the command and of the bots' processes."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, text in BOTS.items():
            for copy in range(5):
                Path(folder, f"{name}{copy}.py").write_text(text, "utf-8")
        for game in ("frigates", "melee"):
            began, before = time.monotonic(), processor_seconds()
            done = fragata("arena", folder, "--game", game, "--games", 10, "--seed", 1)
            assert done.returncode == 0 and not done.stderr, done.stderr
            used, took = processor_seconds() - before, time.monotonic() - began
            print(f"{game}: 1,900 games in {used:.0f} s of processor time, {took:.0f} s in all")
