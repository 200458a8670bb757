"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class FailedCastingRow(Row):
    """What the Die of Fate makes of a failed casting."""

    faces: list[int]
    effect: str


class SummoningRow(Row):
    """What an unwanted summoning calls up, by the total of two dice."""

    totals: list[int]


class WheelRingRow(Row):
    """The rings of the Wheel of Magic, taken as clockwise. Their order is unconfirmed."""

    facets: list[str]


class SicknessRow(Row):
    """Hours of rest for each die of tax, by the Health test's margin."""

    margin_from: int | None = None
    hours_per_die: int


FAILED_CASTING = Table("failed_casting", FailedCastingRow)
SUMMONINGS = Table("summonings", SummoningRow)
WHEEL_OF_MAGIC = Table("wheel_of_magic", WheelRingRow)
SICKNESS = Table("sickness", SicknessRow)
