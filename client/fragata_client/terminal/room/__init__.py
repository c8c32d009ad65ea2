"""The screen around a game's board, the same for every game."""
