"""The screens outside a room: the menu, and the ways to make, find and look back on games."""
