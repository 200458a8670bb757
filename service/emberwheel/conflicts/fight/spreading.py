"""How the actions of an exchange are spread over its volleys."""

from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.conflicts.state import VOLLEYS


class Room(NamedTuple):
    """What the next volley can hold."""

    least: int
    """The actions that pass in it, even if fewer are played."""
    most: int
    """The actions that a script may give it."""
    left: int
    """The most that the rest of the exchange can hold, this volley included."""


def room(due: int, played: Sequence[int]) -> Room:
    """`played` counts the actions in each earlier volley of the exchange."""
    each, spare = divmod(due, VOLLEYS)
    volleys = VOLLEYS - len(played)
    spare = max(spare - sum(count > each for count in played), 0)
    spare = min(spare, volleys)
    return Room(
        least=each + 1 if spare == volleys else each,
        most=each + 1 if spare else each,
        left=each * volleys + spare,
    )
