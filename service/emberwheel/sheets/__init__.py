"""The character sheet: its stored format, reading facts from it, and writing changes to it."""
