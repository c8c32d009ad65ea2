import contextlib
import os
import re
import subprocess
import sys

import pytest

from tests.faults.targets import TARGETS

SECONDS = int(float(os.environ.get("FUZZ_MINUTES", "10")) * 60)


@pytest.mark.timeout(SECONDS + 600)
def test_no_input_that_atheris_finds_gets_anything_but_an_answer_or_a_refusal(tmp_path):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread's buffer counts against the cap
    with contextlib.ExitStack() as stack:
        fuzzers = {}
        for name in TARGETS:
            command = [sys.executable, "-m", "tests.faults.fuzz", name, tmp_path / name, str(SECONDS)]
            log = stack.enter_context((tmp_path / f"{name}.log").open("w"))
            fuzzers[name] = stack.enter_context(subprocess.Popen(command, stderr=log, env=environment))
            stack.callback(fuzzers[name].kill)
        statuses = {name: fuzzer.wait() for name, fuzzer in fuzzers.items()}
    for name in TARGETS:
        log = (tmp_path / f"{name}.log").read_text(errors="replace")
        print(name, re.findall(r"Done \d+ runs.*|peak_rss_mb: +\d+", log) or log[-2000:])
    assert not list(tmp_path.glob("*/found-*"))
    assert statuses == dict.fromkeys(TARGETS, 0)
