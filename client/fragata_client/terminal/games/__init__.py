"""The games' boards and forms."""
