"""Overland travel and falling."""

from typing import Annotated

from emberwheel.base.fields import Whole
from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import plural
from emberwheel.burnup.checks import Score, check
from emberwheel.tables.rulebook import Rule

TRAVEL = Rule("burn_up.travel")
TRAVEL_ENERGY = Rule("burn_up.travel_energy")
FALL = Rule("burn_up.fall")


class BurnUpTravelRequest(Model):
    speed: Score
    """Lurks an hour."""
    hours: Annotated[int, Whole(0, 100)]
    """How long the traveler means to keep going, from the start of the day."""
    fortitude: Score = 0
    """Checked for each hour beyond the free hours."""
    energy: Score = 0
    """The most to spend in all."""


class BurnUpTravelResult(Result):
    hours_traveled: int
    """The hours on the road before the journey stopped."""
    distance: int
    """In lurks."""
    energy_spent: int
    """The energy spent on Fortitude checks."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


class BurnUpFallRequest(Model):
    lurks: Score
    """The height fallen."""
    athletics: Score = 0
    """The faller's Athletics score."""
    energy: Score = 0
    """Spent on the check."""


class BurnUpFallResult(Result):
    difficulty: int
    """What the Athletics check had to reach."""
    damage: int
    """The amount by which the check failed, or 0."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


def travel(request: BurnUpTravelRequest) -> BurnUpTravelResult:
    """Find how far a day's march goes, and the energy that it takes."""
    hours, spent = min(request.hours, TRAVEL["hours"]), 0
    working = [TRAVEL.step(f"{plural(hours, 'hour')} with no check", "hours_traveled", hours)]
    for hour in range(hours + 1, request.hours + 1):
        difficulty, left = hour * TRAVEL["per_hour"], request.energy - spent
        needed, _ = check("Fortitude", request.fortitude, 0, difficulty, "energy_spent")
        text = f"Hour {hour}: Fortitude {request.fortitude} against {difficulty} needs {needed}"
        if needed > left:
            working.append(TRAVEL_ENERGY.step(f"{text} energy, with {left} left", "hours_traveled"))
            break
        working.append(TRAVEL_ENERGY.step(f"{text} energy", "energy_spent", needed))
        hours, spent = hour, spent + needed
    distance = hours * request.speed
    covered = f"{plural(distance, 'lurk')} in {plural(hours, 'hour')}"
    working.append(TRAVEL.step(f"Speed {request.speed}: {covered}", "distance", distance))
    return BurnUpTravelResult(
        summary=f"{covered}, for {spent} energy",
        hours_traveled=hours,
        distance=distance,
        energy_spent=spent,
        working=working,
    )


def fall(request: BurnUpFallRequest) -> BurnUpFallResult:
    """Check Athletics against a fall, and find the damage."""
    difficulty = request.lurks * FALL["per_lurk"]
    damage, checked = check("Athletics", request.athletics, request.energy, difficulty, "damage")
    height = f"A fall of {plural(request.lurks, 'lurk')}"
    return BurnUpFallResult(
        summary=f"{height}: {damage or 'no'} damage",
        difficulty=difficulty,
        damage=damage,
        working=[
            FALL.step(f"{height}: difficulty {difficulty}", "difficulty", difficulty),
            checked,
        ],
    )
