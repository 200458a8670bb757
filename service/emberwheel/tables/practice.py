"""The table of practice times."""

from emberwheel.tables.table import Row, Table


class PracticeRow(Row):
    """Practice times: the hours a day, kept up for a whole cycle, that earn each sort of test."""

    kind: str
    """The kind of ability that it trains."""
    cycle_months: int
    routine: int
    difficult: int
    challenging: int


PRACTICE = Table("practice", PracticeRow)
