"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class ArthaRow(Row):
    """What artha buys, and at what cost."""

    fate: int
    """The fate points that it costs."""
    persona: int
    """The persona points that it costs."""
    deeds: int
    """The deeds points that it costs."""
    effect: str
    """What the spend does."""


class ArthaAwardRow(Row):
    """What earns artha."""

    fate: int
    """The fate points that it earns."""
    persona: int
    """The persona points that it earns."""
    deeds: int
    """The deeds points that it earns."""
    earned_by: str
    """What a player does to earn it."""


ARTHA = Table("artha", ArthaRow)
ARTHA_AWARDS = Table("artha_awards", ArthaAwardRow)
