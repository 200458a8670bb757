"""Burning Wheel Gold, a module to a subject.

A rule is a pure function from a frozen request, and a source of dice, to a result.
"""
