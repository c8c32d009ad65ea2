"""A server on its own: one SQLite file in a data folder."""
