"""Tournaments: holding one, following it, and being taken from game to game."""
