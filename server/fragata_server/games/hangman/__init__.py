"""Hangman: guess a word, alone or as a party."""
