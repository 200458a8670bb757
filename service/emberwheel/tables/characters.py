"""Tables for deriving characters and for their wounds' penalties."""

from emberwheel.tables.table import Row, Table


class StockRow(Row):
    """Each stock's stride, and what it brings to Health and Mortal Wound."""

    stride: int
    health: int
    tough: bool


class BackgroundRow(Row):
    """The background questions that always move Health or Steel by the same amount."""

    health: int
    steel: int


class WoundPenaltyRow(Row):
    """The dice that each wound takes away."""

    dice: int | None = None


STOCKS = Table("stocks", StockRow)
BACKGROUNDS = Table("backgrounds", BackgroundRow)
WOUND_PENALTIES = Table("wound_penalties", WoundPenaltyRow)
