"""The puzzles: their list, and one being played."""
