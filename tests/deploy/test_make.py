"""The Makefile where `python3` is too old. Scripts stand in for the Pythons, and note their calls."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OLD = "#!/bin/sh\nexit 1\n"
NEW = """#!/bin/sh
echo "$*" >> calls
case "$*" in
  "-m venv --clear "*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python";;
  *fast*) echo "No matching distribution found for numba" >&2; exit 1;;
esac
"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def make(tmp_path):
    if os.name != "posix" or not shutil.which("make"):
        pytest.skip("needs make and a POSIX shell")
    script(tmp_path / "bin" / "python3", OLD)
    for name in ("make", "touch", "rm", "mkdir", "cp"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    (tmp_path / "pyproject.toml").touch()

    def run(target):
        command, env = ["make", "-s", "-f", ROOT / "Makefile", target], {"PATH": str(tmp_path / "bin")}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)

    return run


def test_with_only_an_old_python_make_says_so_and_leaves_nothing(make, tmp_path):
    done = make("run")
    assert done.returncode != 0
    assert done.stderr.startswith("Fragata needs Python 3.11 or later")
    assert not (tmp_path / ".venv").exists()


def test_make_finds_a_newer_python_and_replaces_what_the_old_one_left(make, tmp_path):
    script(tmp_path / ".venv" / "bin" / "python", OLD)
    script(tmp_path / "bin" / "python3.12", NEW)
    assert make(".venv/ready").returncode == 0
    assert (tmp_path / ".venv" / "bin" / "python").read_text() == NEW
    assert (tmp_path / "calls").read_text().endswith("-m pip install --quiet --editable .\n")


def test_the_tests_run_where_numba_has_no_wheel(make, tmp_path):
    script(tmp_path / "bin" / "python3.12", NEW)
    done = make("test")
    assert (done.returncode, done.stderr) == (0, "")
    assert "numba has no wheel" in done.stdout
    assert "-m pytest" in (tmp_path / "calls").read_text()
