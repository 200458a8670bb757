"""Burning Wheel Gold, a folder to a subject.

A rule is a pure function from a frozen request, and a source of dice, to a result. Beside the
functions, `rules.toml` states each rule with its numbers, and `tables/` holds the screen's tables.
"""
