import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_client.locales import Translator, catalogue
from fragata_server.games.hangman.library import CATEGORIES, built_in
from fragata_server.games.hangman.lists import read_list
from fragata_server.games.hangman.word_folder import read_folder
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
    assert read_list(decode_text(saved)) == (WORDS, [], None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_list_of_one_word_is_enough_to_tell_its_encoding(encoding):
    for text in ("bañera", "ÑAME", "laúd", "pingüino", "# coding: cp437\nfísico", ""):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "skipped", "column"),
    [
        ("Palabra\ngato\noso", [1], None),
        ("Vocabulario: semana 3\n\nWords\ngato\noso", [1, 3], None),
        ("1;gato\n2;oso", [], 2),
        ("gato;cat\noso;bear\n", [], 1),
        ("Mis animales\ngato,cat\noso,bear", [1], 1),
        ("```\ngato\noso\n```", [], None),
        ("# week 3\ngato\tcat\t\noso\tbear; also a verb\t\n\t\t", [], 1),
        ('Español,Inglés\ngato,"cat, or\ntomcat"\noso,', [1], 1),
        ("Animales;;\nNº;Pista;Palabra\n1;maúlla;gato\n2;;oso", [1, 2], 3),
    ],
)
def test_a_spreadsheet_gives_its_column_of_words_and_says_what_it_left_out(text, skipped, column):
    assert read_list(text) == (["gato", "oso"], skipped, column)


@pytest.mark.parametrize("words", [["palabra"], ["gato", "palabra"], ["semana", "inglés"], ["a" * 60]])
def test_a_word_that_only_looks_like_a_heading_or_is_at_the_limit_is_kept(words):
    assert read_list("\n".join(words)) == (words, [], None)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("# nothing\n\n", "La lista no tiene palabras."),
        ("gato\n\nr2d2", "Línea 3: «r2d2» contiene «2»"),
        ("gato\n---", "Línea 2: «---» no tiene letras."),
        ("oso\nsol\ngato\tcat", "Línea 3: «gato⇥cat» contiene «⇥»"),
        ("oso\nhola, mundo\nsol", "Línea 2: «hola, mundo» contiene «,»"),
        ("java\nc#", "Línea 2: «c#» contiene «#»"),
        ("gato,perro", "Línea 1: «gato,perro» tiene varias entradas"),
        ("gato, perro\noso, lobo", "Línea 1: «gato, perro» tiene varias entradas"),
        ("gato;perro;oso\nsol;mar;río", "Línea 1: «gato;perro;oso» tiene varias entradas"),
        ("Word;Palabra\ncat;gato", "Línea 1: «Word;Palabra» tiene varias entradas"),
        ("gato;cat\n;dog\noso;bear", "Línea 2: «» no tiene letras"),
        ('gato;cat\nperro;"dog\noso;bear', "Línea 2: hay unas comillas sin cerrar"),
        ('gato;cat\n"perro\noso";dog\nsol;sun', "Línea 2: «perro↵oso» contiene «↵»"),
        ("PK\3\4\x14", "guárdalo como CSV"),
        ("a" * 61, "tiene más de 60 caracteres"),
    ],
)
def test_an_unplayable_list_names_the_line_and_the_cause(text, named):
    with pytest.raises(Refusal) as refused:
        read_list(text)
    assert named in Translator("es").explain(refused.value)


def test_a_dictionary_may_have_a_few_odd_entries_which_are_reported():
    words = [a + b + c for a in "abc" for b in ALPHABET for c in ALPHABET]
    assert read_list("\n".join(["mp3", *words, "AT&T"])) == (words, [1, len(words) + 2], None)


@given(st.text() | st.text('ab ;,\t\n"#1'))
def test_any_text_is_refused_or_gives_words_that_can_be_won(text):
    try:
        words = read_list(text).words
    except Refusal:
        return
    assert all(masked(word, "") != word == masked(word, ALPHABET) for word in words)
    assert read_list("\n".join(words), bare=True).words == words


def test_a_hosts_folder_gives_a_category_for_each_file(tmp_path):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "Semana 3.csv").write_text(TEXT, encoding="utf-16")
    (tmp_path / "colours.txt").write_text("red")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert read_folder(tmp_path) == {
        "es": {"colours": ["red"], "Semana 3": WORDS},
        "en": {"colours": ["red"]},
    }
    (tmp_path / "colours.csv").write_text("blue")
    with pytest.raises(Refusal, match="same name"):
        read_folder(tmp_path)
    (tmp_path / "bad.txt").write_text("ok\n42")
    with pytest.raises(Refusal, match=r"bad\.txt.*Line 2"):
        read_folder(tmp_path)
