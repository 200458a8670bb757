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


class SkillRow(Row):
    """The skills that the rules name, with their roots. Each category has a single source."""

    roots: tuple[str, ...]
    """The stats or attributes that it opens from."""
    category: str | None = None
    """How it is practiced: a key of the `practice` table, or null if that is not known."""
    magical: bool
    """Its sixes are open-ended."""
    training: bool
    """It has no exponent: a character has it or lacks it."""
    general: bool
    """Any skill that ends in this one's last word is like it, as Ancient History is."""


class TraitRow(Row):
    """The traits that change a derived number. On a sheet, each takes effect by its name."""

    text: str
    """What it does."""
    health: int = 0
    """Its change to starting Health."""
    circles: int = 0
    """Its change to starting Circles."""
    hesitation: int = 0
    """Its change to hesitation."""
    stride: int = 0
    """Its change to stride."""


SKILLS = Table("skills", SkillRow)
TRAITS = Table("traits", TraitRow)
STOCKS = Table("stocks", StockRow)
BACKGROUNDS = Table("backgrounds", BackgroundRow)
NPC_SKILLS = Table("npc_skills", NpcSkillsRow)
NPC_STATS = Table("npc_stats", NpcStatsRow)
NPC_TOLERANCES = Table("npc_tolerances", NpcTolerancesRow)
NPC_GUIDELINES = Table("npc_guidelines", NpcGuidelineRow)
