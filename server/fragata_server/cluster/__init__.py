"""Several servers as one: who owns each room, and the relay between nodes."""
