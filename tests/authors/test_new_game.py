"""`installed_game.py` also installs the package with pip, and plays it."""

import os
import subprocess
import sys
import tomllib

import pytest

from tests.support.forked import fragata


def test_a_name_with_a_hyphen_gives_a_package_whose_tests_pass(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "./last-stick" in fragata("new-game", "last-stick").stdout
    folder = tmp_path / "last-stick"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"fragata.games": {"last-stick": "last_stick:plugin"}}
    assert project["dependencies"] == ["msgspec"], "pip must not fetch a stranger's “fragata”"
    environment = os.environ | {"PYTHONPATH": "src", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, env=environment, check=True)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("mine", "exists already"),
        ("../up", "cannot name a game"),
        ("dash-", "cannot name a game"),
        ("hangman", "An installed game"),
        ("new-game", "is a subcommand"),
        ("class", "a keyword or a module"),
        ("fragata-game", "a keyword or a module"),
    ],
)
def test_a_name_that_would_not_work_is_refused_and_nothing_is_written(name, complaint, tmp_path, monkeypatch):
    (tmp_path / "here" / "mine").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "here")
    done = fragata("new-game", name)
    assert done.returncode == 1 and complaint in done.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["here", "mine"]
