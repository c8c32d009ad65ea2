import io
import json
import unicodedata
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_client.locales import Translator, catalogue
from fragata_game.testing import Table
from fragata_server.games.hangman.library import CATEGORIES, Library, built_in
from fragata_server.games.hangman.lists import workbook
from fragata_server.games.hangman.lists.folder import read_folder
from fragata_server.games.hangman.machine import Hangman
from fragata_shared.decoding import decode_text
from fragata_shared.hangman.letters import ALPHABET, EXTRA_LETTERS, masked
from fragata_shared.hangman.wire import LIMITS, Options
from fragata_shared.refusal import Refusal

WORDS = ["pingüino", "año nuevo", "l'hora", "físico-químico"]
TEXT = "\n".join(WORDS) + "\n"
CASES = Path(__file__).parent / "word-lists"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
GAME = Hangman(Library({}))


def preview(source, **choice):
    return GAME.previews.describe(
        Options(**{"file" if isinstance(source, bytes) else "words": source}, **choice)
    )


def left_out(seen):
    return [(each.line, each.cause) for each in seen.skipped]


def xlsx(*rows, other_sheet=False):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if other_sheet:
        book.create_sheet("Marks").append(["ana"])
    book.save(saved)
    return saved.getvalue()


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
    seen = preview(saved)
    assert (seen.words, seen.columns) == (WORDS, 1)
    assert {cause for _, cause in left_out(seen)} <= {"repeated"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_list_of_one_word_is_enough_to_tell_its_encoding(encoding):
    for text in ("bañera", "ÑAME", "laúd", "pingüino", "# coding: cp437\nfísico", ""):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("name", EXPECTED)
def test_a_teachers_file_is_previewed_as_it_will_be_played(name):
    data, case = (CASES / name).read_bytes(), EXPECTED[name]
    choice = case.get("choice", {})
    seen = preview(data, **choice)
    assert (seen.count, seen.words) == (len(case["words"]), case["words"])
    assert set(case.get("skipped", [])) <= {each.line for each in seen.skipped}
    (dealt,) = GAME.setup(Options(file=data, **choice), Random(0)).lists.values()
    assert dealt.data.decode().split("\n") == sorted(case["words"])


@pytest.mark.parametrize(
    ("text", "skipped", "column"),
    [
        ("Palabra\ngato\noso", [1], 1),
        ("Vocabulario: semana 3\n\nWords\ngato\noso", [1, 3], 1),
        ("1;gato\n2;oso", [], 2),
        ("gato;cat\noso;bear\n", [], 1),
        ("gato; cat\noso; bear\n", [], 1),
        ("Mis animales\ngato,cat\noso,bear", [1], 1),
        ("```\ngato\noso\n```", [], 1),
        ("# week 3\ngato\tcat\t\noso\tbear; also a verb\t\n\t\t", [], 1),
        ('Español,Inglés\ngato,"cat, or\ntomcat"\noso,', [1], 1),
        ("Animales;;\nNº;Pista;Palabra\n1;maúlla;gato\n2;;oso", [1, 2], 3),
        ("Categoría;Español;Inglés\nCasa;gato;cat\nBosque;oso;bear", [1], 2),
        ("Clue,Answer\nIt purrs,gato\nIt growls,oso", [1], 2),
        ("Categoría;Pista\ngato;maúlla\noso;gruñe", [1], 1),
        (xlsx(["Nº", "Tema", "Español"], [1, "Animales", "gato"], [2, None, "oso"]), [1], 3),
        ("Word, Meaning\ngato, cat\noso, bear", [1], 1),
        ("gato\noso\tbear", [], 1),
        ("gato;\noso;bear", [], 1),
        ('gato;"cat\noso;bear', [], 1),
        ("1) gato - cat, tomcat\n2) oso – bear, to dare", [], 1),
        ("gato: cat\noso = bear", [], 1),
        ("Word - Meaning\n- gato - cat\n- oso - bear", [1], 1),
        ("•\tgato\tcat\no\toso\tbear", [], 1),
        ("-gato\n-oso", [], 1),
        ("1 gato\n2 oso", [], 1),
        ("1º gato\n2º oso", [], 1),
        ("1º\tgato\n2º\toso", [], 1),
        ("gato\n1º piso\noso", [2], 1),
        ("a. gato\nb. oso", [], 1),
        ("| Word | Clue |\n|---|---|\n| **gato** | cat |\n| oso | bear |", [1, 2], 1),
        ("#;Front;Back\n1;gato;cat\n2;oso;bear", [1], 2),
        ("#separator:tab\n#html:true\n#deck column:1\nPets\t<b>gato</b>\tcat\nPets\toso&nbsp;\tbear", [], 2),
        (xlsx(["Animales"], [], ["Nº", "Palabra"], [1, "gato"], [2, " Oso"]), [1, 3], 2),
        (xlsx(["gato - cat"], ["oso - bear"]), [], 1),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else None,
)
def test_a_list_gives_its_column_of_words_and_says_what_it_left_out(text, skipped, column):
    seen = preview(text)
    assert (seen.words, [each.line for each in seen.skipped], seen.column) == (
        ["gato", "oso"],
        skipped,
        column,
    )


@pytest.mark.parametrize(
    "words",
    [
        ["palabra"],
        ["gato", "palabra"],
        ["semana", "inglés"],
        ["a" * 60],
        ["o gato", "o rato"],
        ["-ing", "j. smith", "oso", "sol", "mar"],
        ["hola, ¿qué tal?", "sí, claro"],
        ['di "hola"', "etc.", "niño/a (de aquí)"],
    ],
)
def test_what_only_looks_like_a_heading_a_bullet_or_a_column_is_kept(words):
    seen = preview("\n".join(words))
    assert (seen.words, seen.skipped) == (words, [])


@pytest.mark.parametrize(
    ("text", "choice", "words", "clues"),
    [
        ("gato;cat\noso;", {"clue_column": 2}, ["gato", "oso"], ["cat", None]),
        ("gato;Cat\noso;bear", {"clue_column": 1}, ["cat", "bear"], ["gato", "oso"]),
        ("gato - cat - or tom\noso - bear", {"clue_column": 2}, ["gato", "oso"], ["cat - or tom", "bear"]),
        ("gato, cat\noso, bear", {"column": 1}, ["gato", "oso"], None),
        ("gato, oso\nsol, mar", {"entries": "cells"}, ["gato", "oso", "sol", "mar"], None),
        ("gato, oso, sol", {}, ["gato", "oso", "sol"], None),
        ("ojo: pinta\nojo: perro", {"entries": "lines"}, ["ojo: pinta", "ojo: perro"], None),
        ("palabra\ngato", {"heading": False}, ["palabra", "gato"], None),
        ("Mis animales\nFront,Back\ngato,cat", {"heading_rows": 2}, ["gato"], None),
        (["palabra", "sí, claro"], {}, ["palabra", "sí, claro"], None),
    ],
)
def test_a_person_picks_how_a_list_is_read(text, choice, words, clues):
    seen = preview(text, **choice)
    assert (seen.words, seen.clues) == (words, clues or [None] * len(words))


def test_each_line_that_is_left_out_is_shown_with_its_cause():
    seen = preview(f'Word;Clue\ngato;cat\nr2d2;robot\n;dog\n---;x\n{"a" * 61};y\n"sol\nmar";z\nGato;tom')
    causes = ["heading", "word_bad_char", "empty_cell", "word_no_letters", "word_too_long", "several_entries"]
    assert left_out(seen) == [*zip([1, 3, 4, 5, 6, 7], causes, strict=True), (9, "repeated")]
    assert (seen.words, seen.skipped[1].text, seen.skipped[1].char) == (["gato"], "r2d2", "2")
    assert left_out(preview("oso\nsol\ngato;cat")) == [(3, "several_entries")]


def test_a_long_list_is_counted_whole_and_shown_in_part():
    words = [a + b for a in ALPHABET for b in ALPHABET]
    seen = preview("\n".join([*words, *(f"mp{number}" for number in range(300))]))
    assert (seen.count, seen.words) == (len(words), words[:200])
    assert (seen.skipped_count, len(seen.skipped)) == (300, 200)


@pytest.mark.parametrize(
    ("source", "choice", "named"),
    [
        ("# nothing\n\n", {}, "La lista no tiene palabras."),
        ("Word;Clue\n;cat\n;bear", {}, "La lista no tiene palabras."),
        ("\nr2d2", {}, "Línea 2: «r2d2» contiene «2»"),
        ("gato;cat\noso;bear", {"column": 3}, "No hay columna 3: la lista tiene 2."),
        ("gato;cat\noso;bear", {"column": 2, "clue_column": 2}, "columnas distintas"),
        (None, {"clue_column": 2}, "lista propia"),
        (b"PK\3\4\x14", {}, "guárdalo como .xlsx"),
        (b"{\\rtf1\\ansi\ngato}", {}, "guárdalo como .xlsx"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nab", {}, "guárdalo como .xlsx"),
    ],
)
def test_a_list_with_nothing_to_play_is_refused_with_the_cause(source, choice, named):
    with pytest.raises(Refusal) as refused:
        GAME.setup(Options(**{"file" if isinstance(source, bytes) else "words": source}, **choice), Random(0))
    assert named in Translator("es").explain(refused.value)


def test_a_column_with_no_words_is_still_previewed_so_that_another_can_be_picked():
    seen = preview("1;gato\n2;oso", column=1)
    assert (seen.count, seen.columns, seen.rows[0]) == (0, 2, ["1", "gato"])
    assert preview("1;gato\n2;oso", heading_rows=5).count == 0


def test_a_workbook_gives_one_of_its_sheets_within_limits(monkeypatch):
    book = xlsx(["gato", "cat"], ["oso", 3], other_sheet=True)
    seen = preview(book, clue_column=2)
    assert (seen.words, seen.clues, seen.sheet) == (["gato", "oso"], ["cat", "3"], 1)
    assert (seen.sheets, preview(book, sheet=2).words) == (["Sheet", "Marks"], ["ana"])
    assert preview(xlsx(other_sheet=True)).sheets == seen.sheets
    with pytest.raises(Refusal, match="no sheet 3"):
        preview(book, sheet=3)
    swollen = io.BytesIO(xlsx(["gato"]))
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", b" " * workbook.MAX_UNPACKED_MIB * 2**20)
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    for data in (swollen.getvalue(), xlsx(["a"], ["b"], ["c"])):
        with pytest.raises(Refusal, match="A workbook has at most"):
            preview(data)


@pytest.mark.parametrize(
    ("text", "encoding", "told"),
    [
        ("montaña", "cp1252", "windows-1252"),
        ("montaña", "mac_roman", "windows-1252"),
        ("montaña", "cp850", "windows-1252"),
        ("montaña", "utf-8", None),
        ("montaña", "utf-16", None),
        ("gato", "cp1252", None),
    ],
)
def test_the_preview_says_when_a_file_was_not_unicode(text, encoding, told):
    assert preview(text.encode(encoding)).encoding == told


def test_the_preview_tells_a_lists_language():
    assert preview("tomate\nlechuga\npimiento verde").language == "es"
    assert preview("window\ndoor\nroof").language == "en"


def test_a_preview_shows_no_word_of_the_hosts_lists():
    game = Hangman(Library({"es": {"Examen": ["gato", "oso"]}}))
    hosted, known = (game.previews.describe(Options(category=name)) for name in ("examen", "animals"))
    assert (hosted.count, hosted.words) == (2, [])
    assert known.words == sorted(built_in("es", "animals")["easy"])


@pytest.mark.parametrize("mode", ["normal", "crazy"])
def test_punctuation_shows_from_the_start_and_other_letters_are_guessed(mode):
    table = Table(GAME, "1", words=["¿Fuß, œł?"], mode=mode)
    assert (table.view().pattern, table.view().extra_letters) == ("¿___, __?", EXTRA_LETTERS)
    for letter in "fuẞŒł":
        table.move("1", {"guess": letter})
    assert (table.view().pattern, table.view().errors) == ("¿fuß, œł?", 0)


def test_the_keyboard_is_the_same_for_every_word_and_no_other_letter_costs_an_error():
    table = Table(GAME, "1", words=["fuß", *(letter * 3 for letter in "abcdefghi")])
    assert table.view().extra_letters == "ß"
    with pytest.raises(Refusal, match="not a letter"):
        table.move("1", {"guess": "œ"})
    assert Table(GAME, "1", words=["gato"]).view().extra_letters == ""
    assert Table(GAME, "12", party="setter").view().extra_letters == EXTRA_LETTERS


@given(st.text() | st.text('ab ;,\t\n"#1-|.:'))
def test_any_text_is_refused_or_gives_words_that_can_be_won(text):
    try:
        seen = preview(text)
    except Refusal:
        return
    assert all(masked(word, "") != word == masked(word, ALPHABET + EXTRA_LETTERS) for word in seen.words)
    assert seen.count or seen.skipped


def test_a_hosts_folder_gives_a_category_for_each_file(tmp_path, caplog):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "Semana 3.csv").write_text(TEXT, encoding="utf-16")
    (tmp_path / "colours.xlsx").write_bytes(xlsx(["red"], [42]))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert read_folder(tmp_path) == {
        "es": {"colours": ["red"], "Semana 3": WORDS},
        "en": {"colours": ["red"]},
    }
    assert "colours.xlsx: left out lines 2" in caplog.text
    (tmp_path / "colours.csv").write_text("blue")
    with pytest.raises(Refusal, match="same name"):
        read_folder(tmp_path)
    (tmp_path / "bad.txt").write_text("\n42")
    with pytest.raises(Refusal, match=r"bad\.txt.*Line 2"):
        read_folder(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        '"inglés"; ""\n"mar"; ""',
        '"Semana 3"\n"inglés",""\n"mar"',
        '"Vocabulario"; ""\n"inglés"; ""; ""\n"mar"; "sea"',
        '"Semana 3"; ""\n"Word"; "Meaning"\n"inglés"; ""\n"mar"; "sea"',
    ],
)
def test_an_empty_cell_in_quotes_is_no_part_of_a_word(text):
    assert preview(text).words == ["inglés", "mar"]


def test_a_first_word_whose_meaning_is_typed_as_empty_is_no_title():
    assert preview('"sol"; ""\n"mar"; "sea"\n"pan"; "bread"').words == ["sol", "mar", "pan"]
