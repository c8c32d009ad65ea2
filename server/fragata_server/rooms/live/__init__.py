"""What listens to a room's commits."""
