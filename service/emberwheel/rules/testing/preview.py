"""A test weighed without rolling it."""

from fractions import Fraction

from pydantic import Field

from emberwheel.base.budget import Budget
from emberwheel.base.models import Model, Result, Step
from emberwheel.dice.odds import chances
from emberwheel.rules.advancement.difficulty import Advancement
from emberwheel.rules.testing.building import OBSTACLE, PoolSize, Setup, TestObstacle
from emberwheel.rules.testing.rolling import HelperResult, TestRequest, rate_test


class Odds(Model):
    """The chance of passing."""

    pass_: float = Field(serialization_alias="pass")
    """From 0 to 1."""
    exact: str
    """The same chance as a reduced fraction: `5/16`."""

    @classmethod
    def of(cls, chance: Fraction) -> "Odds":
        return cls(pass_=float(chance), exact=exactly(chance))


class Chance(Model):
    """The chance that something happens."""

    chance: float
    """From 0 to 1."""
    exact: str
    """The same chance as a reduced fraction: `5/16`."""

    @classmethod
    def of(cls, chance: Fraction) -> "Chance":
        return cls(chance=float(chance), exact=exactly(chance))


class TestPreview(Result):
    odds: Odds
    """With every field of the request counted, even `after`."""
    pool: PoolSize
    """The dice that would be thrown."""
    obstacle: TestObstacle
    """What they would have to reach."""
    advancement: Advancement
    """As if the test passed."""
    helpers: list[HelperResult]
    """What each helper would give and earn."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


def exactly(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def percent(chance: Fraction) -> str:
    """A chance for a summary, never rounded into a certainty."""
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1:
        return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)
    return shown


def preview_test(request: TestRequest, budget: Budget | None = None) -> TestPreview:
    """Build a test and give its exact odds, without rolling."""
    return weigh(Setup(request), request.obstacle, budget)


def weigh(setup: Setup, base_obstacle: int | None, budget: Budget | None) -> TestPreview:
    """With no obstacle the test is graduated, and the odds are those of one net success."""
    if base_obstacle is None:
        least = max(setup.penalty + 1, 1)
        obstacle, working = TestObstacle(final=least, counted=least), [*setup.working]
    else:
        obstacle, working = setup.against(base_obstacle)
    spread = chances(setup.pool, setup.attempt.after, obstacle.final, budget)
    chance = spread.at_least(obstacle.final)
    text = f"{setup.size.rolled}D at Ob {obstacle.final}: {percent(chance)} to pass"
    working.append(OBSTACLE.step(text, "odds"))
    counted = None if base_obstacle is None else obstacle.counted
    rated, helpers = rate_test(setup, counted, True, working)
    return TestPreview(
        summary=f"{setup.attempt.ability}, {text}",
        odds=Odds.of(chance),
        pool=setup.size,
        obstacle=obstacle,
        advancement=rated,
        helpers=helpers,
        working=working,
    )
