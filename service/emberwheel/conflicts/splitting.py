"""Gives the two parts of a split pool their places among a moment's rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.dice.pool import Spend
from emberwheel.play.core.asking import Part
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Slot, Turn
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.splitting import Split, with_extras


class Placed(NamedTuple):
    """A pool with dice in it, ready to be thrown."""

    slot: Slot
    setup: Setup


def place_parts(
    scene: Scene, draft: Turn, parts: Split, after: Sequence[Spend]
) -> tuple[Placed | None, Placed | None]:
    """The defense and the attack. An empty part is no roll, and the first takes the artha."""

    def place(part: Part, setup: Setup, own: Sequence[Spend]) -> Placed | None:
        if not setup.pool.size:
            return None
        slot = scene.slot(draft.person, draft.name, part, draft.purpose, own, draft.at)
        unchanged = slot.after == setup.attempt.after
        return Placed(slot, setup if unchanged else with_extras(setup, (), slot.after))

    if defense := place(Part.DEFENSE, parts.defense, after):
        return defense, place(Part.ATTACK, parts.attack, ())
    parts.attack.spent = parts.defense.spent
    return None, place(Part.ATTACK, parts.attack, after)


def dice_to_divide(whole: Setup) -> int:
    """A penalty in dice falls on both parts, so what is divided is the pool before it."""
    return whole.pool.size - sum(each.dice for each in whole.attempt.modifiers if each.dice < 0)


def half_of(whole: Setup) -> int:
    """The dice that attack, if the request does not say."""
    return min(dice_to_divide(whole) // 2, whole.pool.size)
