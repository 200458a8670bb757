"""What a character's attributes are derived from."""

from typing import Annotated, Self

from pydantic import Field

from emberwheel.base.fields import Flag, Name, Whole
from emberwheel.base.models import Choice, Model
from emberwheel.dice.rating import Stat

ResourcePoints = Annotated[int, Whole(0, 1000)]
MOST_ADJUSTMENT = 10
Adjust = Annotated[int, Whole(-MOST_ADJUSTMENT, MOST_ADJUSTMENT)]


class Stock(Choice):
    MAN = "man"
    DWARF = "dwarf"
    ELF = "elf"
    ORC = "orc"
    RODEN = "roden"
    TROLL = "troll"
    GREAT_WOLF = "great_wolf"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        is_wolf = isinstance(value, str) and value.casefold() == "wolf"
        return super()._missing_("great_wolf" if is_wolf else value)


class Averaged(Choice):
    """An attribute that is an average of stats."""

    HEALTH = "health"
    REFLEXES = "reflexes"
    MORTAL_WOUND = "mortal_wound"


class Stats(Model):
    will: Stat
    perception: Stat
    agility: Stat
    speed: Stat
    power: Stat
    forte: Stat


class Background(Model):
    """The answers to the Health and Steel questions."""

    squalor: Flag = False
    frail: Flag = False
    severely_wounded: Flag = False
    tortured_and_enslaved: Flag = False
    """The Health question. It implies `beaten`."""
    athletic: Flag = False
    clean_and_happy: Flag = False
    soldier: Flag = False
    killed: Flag = False
    """More than once."""
    beaten: Flag = False
    """Steel's question, to which torture, slavery or beatings are each a yes."""
    sheltered: Flag = False
    competitive: Flag = False
    given_birth: Flag = False
    gifted: Flag = False
    """Gifted or Faithful."""


class Holdings(Model):
    """Resource points spent in character burning."""

    property: ResourcePoints = 0
    relationships: ResourcePoints = 0
    reputations: ResourcePoints = 0
    affiliations: ResourcePoints = 0


class AptitudeAdjustments(Model):
    will: Adjust = 0
    perception: Adjust = 0
    agility: Adjust = 0
    speed: Adjust = 0
    power: Adjust = 0
    forte: Adjust = 0


class Adjustments(Model):
    """Changes to derived numbers. The tolerances follow an adjusted Mortal Wound."""

    reflexes: Adjust = 0
    health: Adjust = 0
    steel: Adjust = 0
    mortal_wound: Adjust = 0
    circles: Adjust = 0
    resources: Adjust = 0
    hesitation: Adjust = 0
    stride: Adjust = 0
    superficial: Adjust = 0
    light: Adjust = 0
    midi: Adjust = 0
    severe: Adjust = 0
    traumatic: Adjust = 0
    aptitudes: AptitudeAdjustments = AptitudeAdjustments()


class Character(Stats):
    stock: Stock = Stock.MAN
    traits: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    """Free text. Tough, Quickened Pulse, Gifted and Faithful take effect."""
    background: Background = Background()
    resource_points: Holdings = Holdings()
    round_up: Annotated[tuple[Averaged, ...], Field(max_length=len(Averaged))] = ()
    """Averages that another trait or a house rule rounds up."""
    adjust: Adjustments = Adjustments()
