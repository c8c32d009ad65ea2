"""Hangman's letters, and the shapes of its options, moves and views."""
