"""Boards and runs as PNG and GIF."""
