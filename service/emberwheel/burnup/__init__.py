"""Burn Up: another game, with no dice. It shares no rules with Burning Wheel."""
