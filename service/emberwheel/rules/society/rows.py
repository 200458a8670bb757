"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class SteelConditionRow(Row):
    """What adds dice to a Steel test, and what adds to its obstacle."""

    dice: int
    """Dice added to the Steel test."""
    obstacle: int
    """Added to the obstacle of the Steel test."""


class CirclesModifierRow(Row):
    """What each of the four Circles modifiers adds to the obstacle. Two are ranges."""

    modifier: str
    """The field of a Circles test."""
    value: str
    """What to send in that field."""
    obstacle_from: int
    """The least that it adds to the obstacle."""
    obstacle_to: int
    """The most that it adds to the obstacle."""


class PriceRow(Row):
    """The price list: the Resources obstacle of goods, wages and favors."""

    obstacle: int
    """The successes that a Resources test needs to pay for it."""
    category: str
    """The sort of thing that it is."""


STEEL_CONDITIONS = Table("steel_conditions", SteelConditionRow)
CIRCLES_MODIFIERS = Table("circles_modifiers", CirclesModifierRow)
PRICES = Table("prices", PriceRow)
