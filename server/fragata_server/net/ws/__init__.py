"""A room's WebSocket."""
