"""Logs a whole conflict, in which each ability earns one test."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Name, Ref, Whole
from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import one_line
from emberwheel.rules.advancement.advancing import (
    AbilityLog,
    LogTestResult,
    RatedTest,
    log_earned,
    offer,
)
from emberwheel.rules.advancement.difficulty import Difficulty
from emberwheel.rules.testing.abilities import check_exponent
from emberwheel.rules.testing.effects import Effect
from emberwheel.tables.rulebook import Rule

ONE_PER_CONFLICT = Rule("advancement.one_per_conflict")
CONFLICT_TEST = Rule("advancement.conflict_test")
CONFLICT_RATING = Rule("advancement.conflict_rating")

_EASIEST_FIRST = (
    Difficulty.ROUTINE,
    Difficulty.ROUTINE_OR_DIFFICULT,
    Difficulty.DIFFICULT,
    Difficulty.CHALLENGING,
)


class EarnedTest(RatedTest):
    """A test made in a conflict."""

    obstacle: Annotated[int, Whole(1, 10_000)] | None = None
    """The test's `obstacle.counted`. Without it, the tests are compared by their ratings."""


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


def conflict_test(log: AbilityLog, tests: Sequence[EarnedTest]) -> tuple[EarnedTest, Rule]:
    """The one test that a conflict logs, and the rule that chose it."""
    entries = {earned: offer(log, earned) for earned in dict.fromkeys(tests)}
    advancing = [earned for earned, entry in entries.items() if entry.advanced]
    loggable = [earned for earned, entry in entries.items() if entry.test]
    rivals = advancing or loggable or list(entries)
    obstacles = [earned.obstacle for earned in rivals if earned.obstacle is not None]
    if len(obstacles) == len(rivals):
        rivals = [earned for earned in rivals if earned.obstacle == max(obstacles)]
    hardest = max(rivals, key=lambda earned: _EASIEST_FIRST.index(earned.test))
    return hardest, CONFLICT_TEST if len(rivals) == 1 else CONFLICT_RATING


def log_conflict(request: LogConflictRequest) -> LogConflictResult:
    """Log one test for each ability that was rolled in a conflict."""
    results, working, lines, refs = [], [], [], set()
    for index, each in enumerate(request.abilities):
        check_exponent(each.ability, each.kind, f"/abilities/{index}/ability")
        if each.ref is not None and each.ref in refs:
            detail = "An ability logs one test for a conflict: list all its tests in one entry."
            raise ONE_PER_CONFLICT.refusal(detail, f"/abilities/{index}/ref")
        refs.add(each.ref)
        chosen, rule = conflict_test(each, each.tests)
        result = log_earned(each, chosen, each.ref)
        results.append(result)
        name = one_line(each.name) or each.ability
        text = f"{name}: one test at most, of {len(each.tests)} rolled"
        working.append(ONE_PER_CONFLICT.step(text, "abilities"))
        line = f"{name} logs {result.logged_as or 'nothing'}"
        working.append(rule.step(line, "abilities"))
        lines.append(f"{line} and advances to {result.ability}" if result.advanced else line)
    return LogConflictResult(
        summary="; ".join(lines),
        abilities=results,
        effects=[effect for result in results for effect in result.effects],
        working=working,
    )
