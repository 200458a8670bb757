"""Fate, persona and deeds: earning them, and what they buy."""
