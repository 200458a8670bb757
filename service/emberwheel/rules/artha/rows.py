"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class ArthaRow(Row):
    """What artha buys, and at what cost."""

    fate: int
    persona: int
    deeds: int
    effect: str


class ArthaAwardRow(Row):
    """What earns artha."""

    fate: int
    persona: int
    deeds: int
    earned_by: str


ARTHA = Table("artha", ArthaRow)
ARTHA_AWARDS = Table("artha_awards", ArthaAwardRow)
