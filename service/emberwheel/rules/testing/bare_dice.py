"""Dice with no test around them: a bare pool, and the Die of Fate."""

from typing import Annotated

from emberwheel.base.fields import Flag
from emberwheel.base.models import Model, Result, Step
from emberwheel.dice.pool import Die, DieSource, Handful, Pool, Spend
from emberwheel.dice.rating import LARGEST_POOL, Exponent, Rating
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import (
    After,
    Artha,
    check_spends,
    count_successes,
    show_faces,
    throw,
)
from emberwheel.rules.testing.rows import SHADES
from emberwheel.tables.rulebook import Rule

POOL = Rule("dice.pool")
DIE_OF_FATE = Rule("dice.die_of_fate")


class RollRequest(Model):
    pool: Annotated[Rating, Exponent(1, LARGEST_POOL)]
    """The shade and the number of dice."""
    open_ended: Flag = False
    """Whether each 6 adds a die."""
    after: After = ()
    """Spends made after the roll, in order."""

    def as_pool(self) -> Pool:
        check_spends(self.after)
        shade = self.pool.shade
        handful = Handful(self.pool.exponent, DieSource.ABILITY, SHADES[shade].success_from)
        return Pool((handful,), shade, self.open_ended)


class RollResult(Result):
    successes: int
    """The successes rolled."""
    dice: list[Die]
    """Every die, in the order drawn."""
    spent: Artha
    """The artha that the spends cost."""
    available_after: list[Spend]
    """The spends that still have dice to act on."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


class DieOfFateRequest(Model):
    pass


class DieOfFateResult(Result):
    face: int
    """The number that the die shows."""
    yes: bool
    """Whether the unlikely thing happens."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


def roll(request: RollRequest, dice: Dice) -> RollResult:
    """Roll a pool of dice and count its successes."""
    thrown = throw(request.as_pool(), request.after, dice)
    size = request.pool.exponent
    return RollResult(
        summary=f"{request.pool}: {count_successes(thrown.successes)} {show_faces(thrown.dice)}",
        successes=thrown.successes,
        dice=thrown.dice,
        spent=thrown.spent,
        available_after=thrown.available,
        working=[POOL.step(f"{request.pool}: {size}D", "dice", size), *thrown.working],
    )


def die_of_fate(request: DieOfFateRequest, dice: Dice) -> DieOfFateResult:
    """Roll the Die of Fate."""
    [face] = dice.roll("pool", 1)
    yes = face == DIE_OF_FATE["yes"]
    summary = f"The Die of Fate shows {face}: {'yes' if yes else 'no'}"
    working = [DIE_OF_FATE.step(summary, "yes")]
    return DieOfFateResult(summary=summary, face=face, yes=yes, working=working)
