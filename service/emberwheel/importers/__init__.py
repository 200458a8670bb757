"""Readers of other tools' character files, and of dice shorthand."""
