"""A room as pure data and functions, with no I/O."""
