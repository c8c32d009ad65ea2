import json
import re
from collections import Counter
from pathlib import Path

import pytest

from fragata_client import locales
from fragata_client.locales import LANGUAGES, PLACEHOLDER, Translator, catalogue, system_language
from fragata_shared.frigates.builds import Build
from fragata_shared.refusal import Refusal

ROOT = Path(__file__).parents[2]


def written(language):
    files = Path(locales.__file__).parent.glob(f"**/{language}/*.json")
    return [item for file in files for item in json.loads(file.read_bytes()).items()]


def test_both_languages_have_every_text_with_the_same_values():
    def shape(language):
        return {key: {name for name, _ in PLACEHOLDER.findall(text)} for key, text in written(language)}

    assert shape("es") == shape("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_in_the_catalogue_and_in_one_file(language):
    counts = Counter(key for key, _ in written(language))
    assert counts.keys() == catalogue(language).keys()
    # Each game words its own endings.
    assert [key for key, count in counts.items() if count > 1 and not key.startswith("reason.")] == []


def test_a_games_texts_win_over_other_games_but_not_over_the_shells():
    t = Translator("en", {"en": {"seat.west": "Left", "result.won": "Type your password"}})
    assert (t("seat.west"), t("result.won")) == ("Left", "You win!")
    assert Translator("en")("seat.west") == "West"


def test_a_missing_text_comes_from_the_other_language_or_else_is_its_key():
    t = Translator("es", {"en": {"nim.a": "one", "nim.b": "two"}, "es": {"nim.a": "uno"}})
    assert [t(key) for key in ("nim.a", "nim.b", "nim.c")] == ["uno", "two", "nim.c"]


def test_a_servers_text_loses_its_escapes_and_keeps_its_layout():
    assert Translator("en", {"en": {"nim.how": "a  \x1b[2J\u202eb\r\nc"}})("nim.how") == "a  [2Jb\nc"


def test_every_cause_of_a_refusal_has_a_text():
    sources = [file for folder in ("shared", "server", "client") for file in (ROOT / folder).rglob("*.py")]
    code = "".join(file.read_text(encoding="utf-8") for file in sources)
    causes = set(re.findall(r'(?:Refusal\(\s*[\w"]+,|_?refuse\()\s*"(\w+)",', code))
    assert {"off_board", "seat_kept"} <= causes
    assert {cause for cause in causes if f"error.{cause}" not in catalogue("en")} == set()


def test_a_refusal_is_explained_in_spanish_with_its_details():
    with pytest.raises(Refusal) as refused:
        Build(1, 9, 1, 1).check()
    assert Translator("es").explain(refused.value) == "Blindaje: el valor debe estar entre 1 y 8."


@pytest.mark.parametrize(
    ("named", "language"), [("es_MX.UTF-8", "es"), ("es:en", "es"), ("et_EE", "en"), ("C", "en")]
)
def test_the_language_follows_the_locale(monkeypatch, named, language):
    monkeypatch.setenv("LANGUAGE", named)
    assert system_language() == language
