"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class TestDifficultyRow(Row):
    """The numbers of dice that make a test routine, difficult or challenging at each obstacle."""

    obstacle: int
    """The counted obstacle."""
    routine_from: int
    """The fewest dice that make the test routine."""
    difficult_from: int
    """The fewest dice that make it difficult."""
    difficult_to: int
    """The most dice that make it difficult."""
    challenging_to: int | None = None
    """The most dice that make it challenging; null if no pool is small enough."""


class AdvancementRow(Row):
    """The tests needed to advance from each exponent."""

    exponent: int
    """The exponent that the ability has."""
    routine: int | None = None
    """Routine tests needed by a skill; null where they do not count."""
    difficult: int
    """Difficult tests needed."""
    challenging: int
    """Challenging tests needed."""


class PracticeRow(Row):
    """Practice times: the hours a day, kept up for a whole cycle, that earn each sort of test."""

    kind: str
    """The kind of ability that it trains."""
    cycle_months: int
    """The months of practice that earn one test."""
    routine: int
    """Hours a day for a routine test."""
    difficult: int
    """Hours a day for a difficult test."""
    challenging: int
    """Hours a day for a challenging test."""


TEST_DIFFICULTY = Table("test_difficulty", TestDifficultyRow)
ADVANCEMENT = Table("advancement", AdvancementRow)
PRACTICE = Table("practice", PracticeRow)
