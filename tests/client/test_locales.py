import json
import re
from pathlib import Path

import pytest

from fragata_client import locales
from fragata_client.locales import LANGUAGES, PLACEHOLDER, Translator, catalogue, system_language
from fragata_shared.frigates.builds import Build
from fragata_shared.refusal import Refusal

ROOT = Path(__file__).parents[2]


def test_both_languages_have_every_text_with_the_same_values():
    def shape(language):
        return {
            key: {name for name, _ in PLACEHOLDER.findall(text)} for key, text in catalogue(language).items()
        }

    assert shape("es") == shape("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_files(language):
    files = (Path(locales.__file__).parent / language).glob("*.json")
    assert sum(len(json.loads(file.read_bytes())) for file in files) == len(catalogue(language))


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
