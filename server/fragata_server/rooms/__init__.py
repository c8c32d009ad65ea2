"""The runtime that hosts any game: seats, commit order, timers and audiences."""
