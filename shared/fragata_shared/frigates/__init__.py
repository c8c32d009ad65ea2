"""The rules of Frigates that clients preview with, and the shapes of its moves and views."""
