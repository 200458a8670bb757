"""The row types of the TOML files in `tables/`."""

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


STEEL_CONDITIONS = Table("steel_conditions", SteelConditionRow)
CIRCLES_MODIFIERS = Table("circles_modifiers", CirclesModifierRow)
PRICES = Table("prices", PriceRow)
