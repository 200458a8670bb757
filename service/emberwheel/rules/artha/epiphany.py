"""Epiphany: enough artha spent on one ability lightens its shade."""

from itertools import pairwise

from emberwheel.dice.rating import Rating, Shade
from emberwheel.rules.artha.spends import Artha, cost
from emberwheel.tables.rulebook import Rule

EPIPHANY = Rule("artha.epiphany")

_LIGHTER = dict(pairwise(Shade))


def after_spending(ability: Rating, tallies: Artha) -> tuple[Rating, Artha]:
    """An ability's rating and tallies, once these tallies have been checked for an Epiphany."""
    price = cost("epiphany")
    if ability.shade not in _LIGHTER or not tallies.covers(price):
        return ability, tallies
    return Rating.of(_LIGHTER[ability.shade], ability.exponent), tallies - price
