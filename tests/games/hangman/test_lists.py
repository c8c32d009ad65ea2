import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_client.locales import Translator, catalogue
from fragata_server.games.hangman.library import CATEGORIES, built_in
from fragata_server.games.hangman.lists import read_list
from fragata_server.word_folder import read_folder
from fragata_shared.decoding import decode_text
from fragata_shared.hangman.letters import ALPHABET, masked
from fragata_shared.hangman.wire import LIMITS
from fragata_shared.refusal import Refusal

WORDS = ["pingüino", "año nuevo", "l'hora", "físico-químico"]
TEXT = "\n".join(WORDS) + "\n"


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_category_has_sixty_playable_words_at_three_difficulties_and_none_twice(language):
    everything = []
    for category in CATEGORIES:
        words = built_in(language, category)
        assert {difficulty: len(words[difficulty]) >= 20 for difficulty in words} == dict.fromkeys(
            LIMITS, True
        )
        assert f"category.{category}" in catalogue(language)
        everything += [word for part in words.values() for word in part]
    assert len(set(everything)) == len(everything)
    assert all(masked(word, "") != word == masked(word, ALPHABET) for word in everything)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("utf-16"),
        TEXT.replace("'", "’").encode("cp1252"),
        unicodedata.normalize("NFD", TEXT.upper()).encode(),
        ("# week 3\n\n" + TEXT.replace(" ", "\u00a0 ").replace("\n", " \t# note\n\n  ") + TEXT).encode(),
        ("sep=;\n" + "".join(f'"{word}";;\r\n' for word in WORDS) + ";;\r\n").encode(),
    ],
    ids=["bom", "utf-16", "windows-1252", "decomposed", "untidy", "spreadsheet"],
)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    assert read_list(decode_text(saved)) == (WORDS, [])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("# nothing\n\n", "La lista no tiene palabras."),
        ("gato\n\nr2d2", "Línea 3: «r2d2» contiene «2»"),
        ("gato\n---", "Línea 2: «---» no tiene letras."),
        ("gato\tcat", "Línea 1: «gato⇥cat» contiene «⇥»"),
        ("a" * 61, "tiene más de 60 caracteres"),
    ],
)
def test_an_unplayable_list_names_the_line_and_the_cause(text, named):
    with pytest.raises(Refusal) as refused:
        read_list(text)
    assert named in Translator("es").explain(refused.value)


def test_a_dictionary_may_have_a_few_odd_entries_which_are_reported():
    words = [a + b + c for a in "abc" for b in ALPHABET for c in ALPHABET]
    assert read_list("\n".join(["mp3", *words, "AT&T"])) == (words, [1, len(words) + 2])


@given(st.text())
def test_any_text_is_refused_or_gives_words_that_can_be_won(text):
    try:
        words = read_list(text).words
    except Refusal:
        return
    assert all(masked(word, "") != word == masked(word, ALPHABET) for word in words)
    assert read_list("\n".join(words)).words == words


def test_a_hosts_folder_gives_a_category_for_each_file(tmp_path):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "Semana 3.csv").write_text(TEXT, encoding="utf-16")
    (tmp_path / "colours.txt").write_text("red")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert read_folder(tmp_path) == {
        "es": {"colours": ["red"], "Semana 3": WORDS},
        "en": {"colours": ["red"]},
    }
    (tmp_path / "bad.txt").write_text("ok\n42")
    with pytest.raises(Refusal, match=r"bad\.txt.*Line 2"):
        read_folder(tmp_path)
