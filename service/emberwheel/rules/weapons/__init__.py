"""Melee and missile weapons, and the damage of a hit."""
