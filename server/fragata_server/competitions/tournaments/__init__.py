"""Tournaments: their state, how each system pairs, and what runs them."""
