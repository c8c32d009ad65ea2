"""Processes for work that can be slow. Threads would share the interpreter's lock, and cannot be stopped."""
