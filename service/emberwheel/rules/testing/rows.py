"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class ShadeRow(Row):
    """The face from which a die of each shade succeeds, and what a light stat is worth."""

    success_from: int
    """The lowest face that is a success."""
    hesitation: int
    """Added to hesitation by a Will of this shade."""
    aptitude: int
    """Added to aptitude by a root of this shade."""


class ObstacleRow(Row):
    """How hard a task of each obstacle is."""

    obstacle: int
    """The successes that a test needs to pass."""


class RulesExceptionRow(Row):
    """How each kind of ability differs: wounds, open-ended dice, and what a failure earns."""

    wound_penalties: bool
    """Whether wounds hinder it."""
    open_ended: bool
    """Whether each 6 adds another die."""
    ones_open_ended: bool
    """Whether a 1 is rolled again, and may then take a success away."""
    logs_failures: bool
    """Whether a failed test counts for advancement."""


SHADES = Table("shades", ShadeRow)
OBSTACLES = Table("obstacles", ObstacleRow)
RULES_EXCEPTIONS = Table("rules_exceptions", RulesExceptionRow)
