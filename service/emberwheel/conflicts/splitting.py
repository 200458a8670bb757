"""Gives the two parts of a split pool their places among a moment's rolls."""

from collections.abc import Callable
from typing import NamedTuple

from emberwheel.dice.sources import GivenDice
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.pledges import Pledges
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Slot, Turn
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.splitting import Split, with_extras


class Placed(NamedTuple):
    """A pool with dice in it, ready to be thrown."""

    slot: Slot
    setup: Setup


def rehearse(scene: Scene, roll: Roll, ability: str | None, at: str) -> Turn:
    """The turn that a roll would be. It takes no place among the rolls, and changes nothing."""
    aside = Scene([person.facts for person in scene.people.values()], Pledges(), GivenDice(()))
    return aside.begin(roll, ability=ability, at=at)


def place_parts(
    scene: Scene,
    roll: Roll,
    ability: str | None,
    at: str,
    rehearsed: Split,
    divide: Callable[[Turn], Split],
) -> tuple[Placed | None, Placed | None]:
    """The defense and the attack. An empty part is no roll, and the first takes the artha."""
    defends, attacks = (part.pool.size > 0 for part in rehearsed)
    if not (defends or attacks):
        return None, None
    turn = scene.begin(roll, Part.DEFENSE if defends else Part.ATTACK, ability, at)
    defense, attack = divide(turn)
    if not defends:
        attack.spent = defense.spent
        return None, Placed(turn, with_extras(attack, (), turn.after))
    first = Placed(turn, with_extras(defense, (), turn.after))
    if not attacks:
        return first, None
    slot = scene.slot(turn.person, turn.name, Part.ATTACK, turn.purpose, at=at)
    return first, Placed(slot, with_extras(attack, (), slot.after))


def dice_to_divide(whole: Setup) -> int:
    """A penalty in dice falls on both parts, so what is divided is the pool before it."""
    return whole.pool.size - sum(each.dice for each in whole.attempt.modifiers if each.dice < 0)


def half_of(whole: Setup) -> int:
    """The dice that attack, if the request does not say."""
    return min(dice_to_divide(whole) // 2, whole.pool.size)
