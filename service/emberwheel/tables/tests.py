"""Tables for rolling and rating tests."""

from emberwheel.tables.table import Row, Table


class ShadeRow(Row):
    """The face from which a die of each shade succeeds, and what a light stat is worth."""

    success_from: int
    hesitation: int
    """Added to hesitation by a Will of this shade."""
    aptitude: int
    """Added to aptitude by a root of this shade."""


class ObstacleRow(Row):
    """How hard a task of each obstacle is."""

    obstacle: int


class TestDifficultyRow(Row):
    """The numbers of dice that make a test routine, difficult or challenging at each obstacle."""

    obstacle: int
    routine_from: int
    difficult_from: int
    difficult_to: int
    challenging_to: int | None = None


class AdvancementRow(Row):
    """The tests needed to advance from each exponent."""

    exponent: int
    routine: int | None = None
    difficult: int
    challenging: int


class RulesExceptionRow(Row):
    """How each kind of ability differs: wounds, open-ended dice, and what a failure earns."""

    wound_penalties: bool
    open_ended: bool
    ones_open_ended: bool
    logs_failures: bool
    """Whether a failed test counts for advancement."""


class ArthaRow(Row):
    """What artha buys, and at what cost."""

    fate: int
    persona: int
    deeds: int
    effect: str


SHADES = Table("shades", ShadeRow)
OBSTACLES = Table("obstacles", ObstacleRow)
TEST_DIFFICULTY = Table("test_difficulty", TestDifficultyRow)
ADVANCEMENT = Table("advancement", AdvancementRow)
RULES_EXCEPTIONS = Table("rules_exceptions", RulesExceptionRow)
ARTHA = Table("artha", ArthaRow)
