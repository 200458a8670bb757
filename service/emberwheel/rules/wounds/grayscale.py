"""The grayscale: one scale for damage and for tolerances.

A character's own tolerances, the PTGS, are worked out in `characters/ptgs.py`.
"""

from itertools import pairwise
from typing import Annotated

from emberwheel.base.models import Choice, Model
from emberwheel.dice.rating import Exponent, Rating, Shade
from emberwheel.rules.testing.abilities import LIGHTNESS
from emberwheel.tables.rulebook import Rule

GRAYSCALE = Rule("wound.grayscale")
STEPS_PER_SHADE = GRAYSCALE["per_shade"]
_SHADES = tuple(Shade)

Damage = Annotated[Rating, Exponent(1, STEPS_PER_SHADE)]


class Severity(Choice):
    """How bad a wound is, from the least to the worst."""

    SUPERFICIAL = "superficial"
    LIGHT = "light"
    MIDI = "midi"
    SEVERE = "severe"
    TRAUMATIC = "traumatic"
    MORTAL = "mortal"


class Ptgs(Model):
    """The damage at which each wound begins."""

    superficial: Damage
    """The least damage that makes a superficial wound."""
    light: Damage
    """The least damage that makes a light wound."""
    midi: Damage
    """The least damage that makes a midi wound."""
    severe: Damage
    """The least damage that makes a severe wound."""
    traumatic: Damage
    """The least damage that makes a traumatic wound."""
    mortal: Damage
    """The least damage that makes a mortal wound."""

    def steps(self) -> list[int]:
        return [step_of(getattr(self, severity)) for severity in Severity]


def step_of(rating: Rating) -> int:
    """B1 is step 1 and G1 is step 17."""
    return LIGHTNESS[rating.shade] * STEPS_PER_SHADE + rating.exponent


def at_step(step: int) -> Rating:
    """The rating at a step from 1 up. Nothing goes past W16."""
    shade, offset = divmod(min(step, len(_SHADES) * STEPS_PER_SHADE) - 1, STEPS_PER_SHADE)
    return Rating.of(_SHADES[shade], offset + 1)


def check_rising(steps: list[int], pointer: str) -> None:
    if any(low >= high for low, high in pairwise([0, *steps])):
        detail = "Each tolerance must stand above the one before, from B1 up: change them."
        raise GRAYSCALE.refusal(detail, pointer)


def made_to_rise(steps: list[int], mortal: int) -> list[int]:
    """Lifts each tolerance above the one before, but leaves room for the worse wounds."""
    rising, below = [], 0
    for index, step in enumerate(steps):
        highest = mortal - (len(steps) - index)
        below = min(max(step, below + 1), highest)
        rising.append(below)
    return rising


def wound_from(damage: Rating, ptgs: Ptgs) -> Severity | None:
    """The worst wound whose tolerance the damage reaches."""
    tolerances = zip(Severity, ptgs.steps(), strict=True)
    reached = [severity for severity, step in tolerances if step_of(damage) >= step]
    return reached[-1] if reached else None
