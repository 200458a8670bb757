"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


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


class PracticeRow(Row):
    """Practice times: the hours a day, kept up for a whole cycle, that earn each sort of test."""

    kind: str
    """The kind of ability that it trains."""
    cycle_months: int
    routine: int
    difficult: int
    challenging: int


TEST_DIFFICULTY = Table("test_difficulty", TestDifficultyRow)
ADVANCEMENT = Table("advancement", AdvancementRow)
PRACTICE = Table("practice", PracticeRow)
