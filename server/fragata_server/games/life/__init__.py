"""Life: a board that the server runs for watchers."""
