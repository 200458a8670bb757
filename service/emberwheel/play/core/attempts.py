"""Builds the test that the rules take from the names that a caller sent."""

from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.base.text import key_of
from emberwheel.dice.rating import Shade
from emberwheel.play.core.asking import Roll
from emberwheel.play.core.choosing import rating
from emberwheel.play.core.person import Person
from emberwheel.rules.testing.abilities import SKILLS, STATS
from emberwheel.rules.testing.attempt import Attempt, Fork, Helper, Modifier, carry_options
from emberwheel.sheets.abilities import SheetAbility
from emberwheel.sheets.hindrances import Purpose, hindrances
from emberwheel.sheets.reading import hindering_wounds


class Owner(NamedTuple):
    """What a `ref` in a rule's effects stands for."""

    person: Person
    ability: str
    new_skill: str | None = None
    """The unopened skill for which that ability stood in."""


class Refs(dict[str, Owner]):
    def add(self, owner: Owner) -> str:
        ref = f"ability {len(self)}"
        self[ref] = owner
        return ref


def build_attempt(
    roll: Roll,
    person: Person,
    purpose: Purpose,
    helpers: Sequence[Person],
    modifiers: Sequence[Modifier],
    refs: Refs,
) -> Attempt:
    rolled, unopened = person.ability(purpose.rolled), purpose.asked != purpose.rolled
    turns_gray = rating(rolled).shade is Shade.BLACK and purpose.kind in SKILLS | STATS
    attempt = carry_options(
        roll,
        Attempt,
        ref=refs.add(Owner(person, rolled.name, purpose.asked if unopened else None)),
        ability=rolled.ability,
        kind=purpose.kind,
        tax=rolled.tax,
        open_ended=rolled.open_ended,
        aristeia=rolled.aristeia and turns_gray,
        beginners_luck=unopened,
        wounds=hindering_wounds(person.facts),
        forks=[_fork(person.ability(name)) for name in roll.forks],
        helpers=[
            _helper(helper, helper.ability(helping.ability), refs)
            for helper, helping in zip(helpers, roll.helpers, strict=True)
        ],
    )
    added = [*(each.modifier for each in hindrances(person.facts, purpose)), *modifiers]
    return attempt.model_copy(update={"modifiers": (*roll.modifiers, *added)}) if added else attempt


def _fork(skill: SheetAbility) -> Fork:
    return Fork(name=skill.name, ability=rating(skill), astrology=key_of(skill.name) == "astrology")


def _helper(helper: Person, entry: SheetAbility, refs: Refs) -> Helper:
    return Helper(
        ref=refs.add(Owner(helper, entry.name)),
        name=helper.name,
        ability=rating(entry),
        kind=entry.kind,
        tax=entry.tax,
        wounds=hindering_wounds(helper.facts),
    )
