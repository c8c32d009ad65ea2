"""The endless plane in a room: its timeline, its stream, and the windows that watchers look through."""
