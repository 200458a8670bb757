"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class FailedCastingRow(Row):
    """What the Die of Fate makes of a failed casting."""

    faces: list[int]
    """The faces of the Die of Fate that pick this row."""
    effect: str
    """What happens."""


class SummoningRow(Row):
    """What an unwanted summoning calls up, by the total of two dice."""

    totals: list[int]
    """The totals of the two dice that pick this row."""


class WheelRingRow(Row):
    """The rings of the Wheel of Magic, taken as clockwise. Their order is unconfirmed."""

    facets: list[str]
    """The ring's facets, clockwise."""


class SicknessRow(Row):
    """Hours of rest for each die of tax, by the Health test's margin."""

    margin_from: int | None = None
    """The least extra successes on the Health test. Null for a failure."""
    hours_per_die: int
    """The hours of rest that bring back one die of Forte."""


FAILED_CASTING = Table("failed_casting", FailedCastingRow)
SUMMONINGS = Table("summonings", SummoningRow)
WHEEL_OF_MAGIC = Table("wheel_of_magic", WheelRingRow)
SICKNESS = Table("sickness", SicknessRow)
