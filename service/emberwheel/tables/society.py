"""Tables for Steel, Circles, Resources and earning artha."""

from emberwheel.tables.table import Row, Table


class SteelConditionRow(Row):
    """What adds dice to a Steel test, and what adds to its obstacle."""

    dice: int
    obstacle: int


class CirclesModifierRow(Row):
    """What each of the four Circles modifiers adds to the obstacle. Two are ranges."""

    modifier: str
    """The field of a Circles test."""
    value: str
    """What to send in that field."""
    obstacle_from: int
    obstacle_to: int


class PriceRow(Row):
    """The price list: the Resources obstacle of goods, wages and favors."""

    obstacle: int
    category: str


class ArthaAwardRow(Row):
    """What earns artha."""

    fate: int
    persona: int
    deeds: int
    earned_by: str


STEEL_CONDITIONS = Table("steel_conditions", SteelConditionRow)
CIRCLES_MODIFIERS = Table("circles_modifiers", CirclesModifierRow)
PRICES = Table("prices", PriceRow)
ARTHA_AWARDS = Table("artha_awards", ArthaAwardRow)
