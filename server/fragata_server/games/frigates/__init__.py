"""Frigates: a duel of two ships."""
