"""Reads a word list as people write and save them: a file or a text, then its sheet, then its words."""

from fragata_server.games.hangman.lists.sheet import Sheet
from fragata_server.games.hangman.lists.text import read_file, read_text, sheet_of_words
from fragata_server.games.hangman.lists.words import Picks, WordList, pick_words, playable

__all__ = [
    "Picks",
    "Sheet",
    "WordList",
    "pick_words",
    "playable",
    "read_file",
    "read_text",
    "sheet_of_words",
]
