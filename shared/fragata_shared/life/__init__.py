"""The shapes of Life's options, moves and views."""
