"""The row types of the TOML files in `tables/`."""

from emberwheel.dice.rating import Rating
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


class NpcSkillsRow(Row):
    """A simple NPC's skills, by grade."""

    specialty: Rating
    trained: Rating
    other: Rating


class NpcStatsRow(Row):
    """A simple NPC's stats, by build."""

    marked: Rating | None = None
    """The stats that age or talent has marked."""
    other: Rating


class NpcTolerancesRow(Row):
    """Ready-made tolerances for an NPC whose Power and Forte are alike, as printed."""

    stats: Rating
    superficial: Rating
    light: Rating
    midi: Rating
    severe: Rating
    traumatic: Rating
    mortal: Rating


class NpcGuidelineRow(Row):
    """What a simple NPC needs besides numbers."""

    text: str


STOCKS = Table("stocks", StockRow)
BACKGROUNDS = Table("backgrounds", BackgroundRow)
NPC_SKILLS = Table("npc_skills", NpcSkillsRow)
NPC_STATS = Table("npc_stats", NpcStatsRow)
NPC_TOLERANCES = Table("npc_tolerances", NpcTolerancesRow)
NPC_GUIDELINES = Table("npc_guidelines", NpcGuidelineRow)
