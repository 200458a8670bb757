"""Logs a whole conflict, in which each ability earns one test."""

from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Name, Ref
from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import one_line
from emberwheel.rules.advancement.advancing import (
    BEST_TEST,
    AbilityLog,
    EarnedTest,
    LogTestResult,
    best_test,
    log_earned,
)
from emberwheel.rules.testing.abilities import check_exponent
from emberwheel.rules.testing.effects import Effect
from emberwheel.tables.rulebook import Rule

ONE_PER_CONFLICT = Rule("advancement.one_per_conflict")


class ConflictAbility(AbilityLog):
    """An ability, with every test that it made in the conflict."""

    name: Name = ""
    """What the summary calls it."""
    ref: Ref | None = None
    """Your own name for this ability, repeated in `effects`."""
    tests: Annotated[tuple[EarnedTest, ...], Field(min_length=1, max_length=50)]
    """Each test that it made."""


class LogConflictRequest(Model):
    abilities: Annotated[tuple[ConflictAbility, ...], Field(min_length=1, max_length=20)]
    """The abilities that were rolled, each listed once."""


class LogConflictResult(Result):
    abilities: list[LogTestResult]
    """In the request's order."""
    effects: list[Effect]
    """The changes for each `ref` in the request."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


def log_conflict(request: LogConflictRequest) -> LogConflictResult:
    """Log one test for each ability that was rolled in a conflict."""
    results, working, lines, refs = [], [], [], set()
    for index, each in enumerate(request.abilities):
        check_exponent(each.ability, each.kind, f"/abilities/{index}/ability")
        if each.ref is not None and each.ref in refs:
            detail = "An ability logs one test for a conflict: list all its tests in one entry."
            raise ONE_PER_CONFLICT.refusal(detail, f"/abilities/{index}/ref")
        refs.add(each.ref)
        result = log_earned(each, best_test(each, dict.fromkeys(each.tests)), each.ref)
        results.append(result)
        name = one_line(each.name) or each.ability
        text = f"{name}: one test at most, of {len(each.tests)} rolled"
        working.append(ONE_PER_CONFLICT.step(text, "abilities"))
        line = f"{name} logs {result.logged_as or 'nothing'}"
        working.append(BEST_TEST.step(line, "abilities"))
        lines.append(f"{line} and advances to {result.ability}" if result.advanced else line)
    return LogConflictResult(
        summary="; ".join(lines),
        abilities=results,
        effects=[effect for result in results for effect in result.effects],
        working=working,
    )
