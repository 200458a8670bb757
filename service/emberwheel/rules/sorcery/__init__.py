"""Casting spells: mishaps, tax and the sickness."""
