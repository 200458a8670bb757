"""Gives a drafted pool, or the two parts of a split one, a place among a moment's rolls."""

from typing import NamedTuple

from emberwheel.play.core.asking import Part
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Slot, Turn
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.splitting import Split, with_extras


class Placed(NamedTuple):
    """A pool with dice in it, ready to be thrown."""

    slot: Slot
    setup: Setup


def placed(scene: Scene, draft: Turn, setup: Setup, part: Part, first: bool = True) -> Placed:
    """Gives a pool its place among the rolls. A draft's own spends go to its first pool."""
    own = draft.attempt.after if first else ()
    slot = scene.slot(draft.person, draft.name, part, draft.purpose, own, draft.at)
    if slot.after == setup.attempt.after:
        return Placed(slot, setup)
    return Placed(slot, with_extras(setup, (), slot.after))


def place_parts(scene: Scene, draft: Turn, parts: Split) -> tuple[Placed | None, Placed | None]:
    """The defense and the attack. An empty part is no roll, and the first takes the artha."""
    defense = attack = None
    if parts.defense.pool.size:
        defense = placed(scene, draft, parts.defense, Part.DEFENSE)
    else:
        parts.attack.spent = parts.defense.spent
    if parts.attack.pool.size:
        attack = placed(scene, draft, parts.attack, Part.ATTACK, first=defense is None)
    return defense, attack


def dice_to_divide(whole: Setup) -> int:
    """A penalty in dice falls on both parts, so what is divided is the pool before it."""
    return whole.pool.size - sum(each.dice for each in whole.attempt.modifiers if each.dice < 0)


def half_of(whole: Setup) -> int:
    """The dice that attack, if the request does not say."""
    return min(dice_to_divide(whole) // 2, whole.pool.size)
