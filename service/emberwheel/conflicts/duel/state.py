"""The duel's own parts of the stored state. Add fields with defaults, and change none."""

from typing import Annotated

from emberwheel.base.fields import Count, Flag, Whole
from emberwheel.base.models import Model

MOST_BODY = 9999
MOST_CARRIED = 100
Carried = Annotated[int, Whole(0, MOST_CARRIED)]
Percent = Annotated[int, Whole(0, 100)]


class Duelist(Model):
    """How one side stands in a Duel of Wits."""

    body: Annotated[int, Whole(-MOST_BODY, MOST_BODY)] | None = None
    """In a duel, what is left of the body of argument. A side at 0 or less has lost."""
    start: Annotated[int, Whole(0, MOST_BODY)] | None = None
    """In a duel, the body of argument at the outset, which measures the compromise."""
    hesitates: Flag = False
    """In a duel, whether the next volley is lost, to a Dismiss or to a failed Steel test."""
    next_dice: Carried = 0
    """In a duel, dice from a failed Obfuscate. They last for the next volley only."""
    next_obstacle: Carried = 0
    """In a duel, the Ob penalty from an Obfuscate. It lasts for the next volley only."""
    waiting_dice: Carried = 0
    """In a duel, dice from a failed Incite. They wait for the next action that rolls."""


class DuelOverrides(Model):
    """Your table's numbers in place of those that we ruled. A null one keeps our ruling."""

    major_percent: Percent | None = None
    """A duel's compromise is major if at most this share of the winner's body is left."""
    major_points: Count | None = None
    """It is also major if at most this many points are left."""
    middling_percent: Percent | None = None
    """Otherwise it is middling if at least this share was lost."""
    white_will: Count | None = None
    """What a white Will adds to a body of argument, and to the obstacle of an Incite against it."""
