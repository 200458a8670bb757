"""Burn Up's one mechanism: a score and some energy against a difficulty."""

from typing import Annotated

from emberwheel.base.fields import Whole
from emberwheel.base.models import Step
from emberwheel.tables.rulebook import Rule

CHECK = Rule("burn_up.check")

Score = Annotated[int, Whole(0, 10_000)]


def check(name: str, score: int, energy: int, difficulty: int, affects: str) -> tuple[int, Step]:
    """How far a check falls short, which is 0 if it succeeds, and its step."""
    short = max(difficulty - score - energy, 0)
    verdict = f"fails by {short}" if short else "succeeds"
    text = f"{name} {score} + {energy} energy against {difficulty}: {verdict}"
    return short, CHECK.step(text, affects, short)
