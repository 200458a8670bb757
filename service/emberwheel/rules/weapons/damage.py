"""What melee and missile weapons share: the degrees of a hit, their damage, and balance dice."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from emberwheel.base.fields import Whole
from emberwheel.base.models import Choice, Result, Step
from emberwheel.dice.rating import Rating, Shade
from emberwheel.rules.testing.attempt import Balance
from emberwheel.rules.testing.extending import spending
from emberwheel.rules.testing.rolling import TestResult
from emberwheel.rules.wounds.grayscale import GRAYSCALE, Damage, at_step, step_of
from emberwheel.tables.rulebook import Rule

DAMAGE = Rule("weapon.damage")
SHADE = Rule("weapon.shade")

Va = Annotated[int, Whole(0, 20)]
WeaponVa = Annotated[int, Whole(0, 10)]
"""Leaves room under `Va` for what ammunition adds."""
WeaponPower = Annotated[int, Whole(0, 20)]
BalanceDice = Annotated[int, Whole(0, 5)]


class HitDegree(Choice):
    INCIDENTAL = "incidental"
    MARK = "mark"
    SUPERB = "superb"


class Damages(NamedTuple):
    incidental: Rating
    mark: Rating
    superb: Rating

    def of(self, degree: HitDegree) -> Rating:
        return self[list(HitDegree).index(degree)]

    def __str__(self) -> str:
        return "/".join(self)


class Blow(Result):
    """What an attack deals."""

    hit: HitDegree | None
    """Null for a miss."""
    damage: Damage | None
    """For `armor/test` and `wounds/assess`. Null for a miss."""
    va: Va
    """For `armor/test`."""
    working: list[Step]

    def after_test(self, test: TestResult) -> dict[str, Any]:
        """The fields of a result that holds both this blow and the test that led to it."""
        summary = f"{test.summary}. {self.summary}"
        return {**dict(self), "summary": summary, "effects": test.effects, **spending(test)}


def by_power(power: Rating, weapon_power: int, working: list[Step]) -> list[int]:
    """The points of an incidental, a mark and a superb hit."""
    mark = power.exponent + weapon_power
    incidental = -(-mark * DAMAGE["incidental_percent"] // 100)
    superb = mark * DAMAGE["superb_percent"] // 100
    working += [
        DAMAGE.step(f"Power {power.exponent} and weapon Power {weapon_power}", "mark", mark),
        DAMAGE.step(f"Incidental: {incidental}, rounded up", "incidental", incidental),
        DAMAGE.step(f"Superb: {superb}, rounded down", "superb", superb),
    ]
    return [incidental, mark, superb]


def in_shade(points: Sequence[int], shade: Shade, working: list[Step]) -> Damages:
    """Points of damage as places on the grayscale."""
    damages = Damages(*[at_step(step_of(Rating.of(shade, each))) for each in points])
    working.append(SHADE.step(f"A {shade} weapon: {damages}", "mark"))
    if damages.superb.exponent != points[-1]:
        text = f"{points[-1]} {shade} points come to {damages.superb} on the grayscale"
        working.append(GRAYSCALE.step(text, "superb"))
    return damages


def balance_of(own: int, given: int | None, shade: Shade) -> Balance | None:
    """A weapon's balance dice: those that the caller gives, or else its own."""
    dice = own if given is None else given
    return Balance(dice=dice, shade=shade) if dice else None
