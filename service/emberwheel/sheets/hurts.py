"""The parts of a sheet that time works on: injuries, losses that are owed, and practice."""

from emberwheel.base.fields import Count, Flag
from emberwheel.base.models import Model
from emberwheel.rules.wounds.care import UNTENDED, WoundCare
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.track import DiceWonBack


class Injury(Model):
    """One wound."""

    wound: Severity
    """How bad it is."""
    care: WoundCare = UNTENDED
    """What has been done for it."""


class Relief(Model):
    """Wound penalties that are set aside until the scene ends."""

    shrugged: Flag = False
    """Whether the superficial wounds' +1 Ob is shrugged off."""
    gritted: DiceWonBack = 0
    """Dice held by gritted teeth."""
    gritted_by_artha: Count = 0
    """How many of those a persona point paid for."""
    aristeia: Flag = False
    """Whether an Aristeia lifts every wound penalty."""


NO_RELIEF = Relief()
