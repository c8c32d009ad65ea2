"""Melee: Frigates for two to eight, with sealed orders."""
