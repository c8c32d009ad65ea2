import os
from pathlib import Path

import pytest

from fragata_client.terminal.files import path_of


@pytest.mark.skipif(os.sep != "/", reason="a backslash parts folders here")
@pytest.mark.parametrize(
    "dropped",
    [
        r"/Users/ana/Ana\'s\ words\ \(1\).txt ",
        r"'/Users/ana/Ana'\''s words (1).txt' ",
        '"/Users/ana/Ana\'s words (1).txt"',
        "/Users/ana/Ana's words (1).txt",
    ],
)
def test_a_path_is_read_as_any_terminal_drops_it(dropped):
    assert path_of(dropped) == Path("/Users/ana/Ana's words (1).txt")


def test_a_backslash_that_is_part_of_a_files_path_stays(tmp_path):
    (tmp_path / "a").mkdir()
    (file := tmp_path / "a\\b.txt").touch()
    assert path_of(str(file)) == file
