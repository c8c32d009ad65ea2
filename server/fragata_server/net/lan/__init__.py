"""Being found on a local network."""
