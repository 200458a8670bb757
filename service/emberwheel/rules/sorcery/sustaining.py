"""Spells that a caster keeps going."""

from emberwheel.dice.rating import Rating
from emberwheel.rules.wounds.track import Wounds, penalty
from emberwheel.tables.rulebook import Rule

SUSTAINED_LIMIT = Rule("spell.sustained_limit")
ENDED_BY_TAX = Rule("spell.sustained_tax")
ENDED_BY_WOUNDS = Rule("spell.sustained_wounds")
DROPPING = Rule("spell.dropping")


def most_sustained(will: Rating, wounds: Wounds) -> int:
    return max(will.exponent - penalty(wounds).dice - SUSTAINED_LIMIT["spare"], 0)


def check_can_sustain(held: int, will: Rating, wounds: Wounds, pointer: str) -> None:
    """Refuses one more spell to a caster who already holds all that they can."""
    most = most_sustained(will, wounds)
    if held >= most:
        detail = f"Will {will}, after wounds, sustains {most} at most: drop one, or sustain none."
        raise SUSTAINED_LIMIT.refusal(detail, pointer)
