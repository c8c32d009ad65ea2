"""The plain board and its form, for any game that brings none of its own."""
