"""The rules of Melee that clients preview with, and the shapes of its moves and views."""
