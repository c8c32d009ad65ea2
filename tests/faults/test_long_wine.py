"""The server and the Python client on Windows' own Python, under Wine."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
#: Later ones need calls that Wine 8 lacks.
PINS = ["numpy==2.0.2", "typer==0.20.0"]
#: Nothing but loopback, and no process left once the first one ends.
ISOLATED = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    """A folder with conda-forge's Python for Windows, in which this checkout is installed."""
    if not all(map(shutil.which, ("wine", "micromamba", "unshare", "ip"))):
        pytest.skip("needs wine, wine64, iproute2 and micromamba")
    folder = tmp_path_factory.mktemp("windows") / "python"
    conda = ["--override-channels", "-c", "conda-forge", "--platform", "win-64", "python=3.12"]
    subprocess.run(["micromamba", "create", "-qy", "-p", folder, *conda], check=True)
    (folder / "DLLs" / "_wmi.pyd").unlink()  # it fails under Wine, and `platform` does without
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Wine could take it for Lib

    # pip judges markers by the system that it runs on, so those that matter are settled here.
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    needed = [each for each in needed if "!= 'win32'" not in each] + ["colorama", *PINS]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "--target",
        folder / "Lib/site-packages",
    ]
    wheels = ["--platform", "win_amd64", "--python-version", "3.12", "--only-binary", ":all:"]
    subprocess.run([*pip, *wheels, *needed], check=True)
    subprocess.run([*pip, "--no-deps", ROOT], check=True)
    return folder


@pytest.mark.parametrize(
    "check", ["duel", "other_games", "workers_end", "resets", "shadowing", "foreign_host", "long_path"]
)
def test_under_wine(windows, tmp_path, check):
    environment = os.environ | {
        "WINEPREFIX": str(windows.parent / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",  # no download of Mono or Gecko, and no debugger
        "FRAGATA_DATA": f"Z:{tmp_path}/data",
        "FRAGATA_CONFIG_DIR": f"Z:{tmp_path}/config",
    }
    script = 'ip link set lo up && wine "$@"; status=$?; wineserver --kill; exit $status'
    python = [windows / "python.exe", "-m", "tests.faults.on_windows", check]
    done = subprocess.run(
        [*ISOLATED, "sh", "-c", script, "sh", *python],
        cwd=ROOT,
        env=environment,
        input=b"",
        capture_output=True,
        timeout=300,
        check=False,
    )
    log = done.stderr.decode(errors="replace")
    assert done.returncode == 0, log
    assert 'level="error"' not in log
