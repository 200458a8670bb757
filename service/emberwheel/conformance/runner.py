"""Puts cases to another tool, and judges its answers."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from emberwheel.base.errors import Unreadable
from emberwheel.base.models import Choice
from emberwheel.base.text import did_you_mean, nearest, quote
from emberwheel.base.validation import pointer_to
from emberwheel.conformance.cases import Case, CitedRule, Suite, Vector
from emberwheel.conformance.compare import ABSENT, echo, mismatches, pairs
from emberwheel.tables.rulebook import RULES
from emberwheel.tables.table import Standing

LONGEST_ANSWER = 16 * 1024 * 1024
# Seed vectors test the dice algorithm, which is ours and no rule of the game.
STREAMS = CitedRule(id="dice.streams", standing=Standing.RULING)
_FALSE_STARTS = 3
_TIMEOUTS_IN_A_ROW = 5


class Status(Choice):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"
    SKIPPED = "skipped"
    NOT_IMPLEMENTED = "not_implemented"


class Answer(NamedTuple):
    body: Any
    refused: bool = False


class NoAnswer(Exception):
    """The target crashed, or said something that is no answer. The next case may fare better."""


class TimedOut(NoAnswer):
    pass


class Target(Protocol):
    """A tool under test."""

    def ask(self, case: Case) -> Answer | None:
        """None for "not implemented". Raises `NoAnswer`, or `Unreadable` if all is lost."""

    def case_for(self, vector: Vector) -> Case | None:
        """A vector as a question for this target, if there is a way to ask it."""

    def close(self) -> None: ...


class Difference(NamedTuple):
    pointer: str
    expected: Any
    claimed: Any
    missing: bool


class Verdict(NamedTuple):
    case: Case
    status: Status
    message: str | None = None
    differences: Sequence[Difference] = ()
    unchecked: Sequence[str] = ()
    """In a partial run, pointers to the expected fields that the tool did not return."""


class Selection(NamedTuple):
    """Which cases to run. One that cites any skipped rule or standing is skipped."""

    only_rules: Collection[str] = ()
    skip_rules: Collection[str] = ()
    skip_standings: Collection[str] = ()

    def check(self, suite: Suite) -> None:
        """Refuses an unknown id, which would otherwise skip nothing without a word."""
        known = {STREAMS.id, *RULES.rows, *(rule.id for case in suite.cases for rule in case.rules)}
        for id in (*self.only_rules, *self.skip_rules):
            if id not in known:
                near = did_you_mean(nearest(id, known))
                raise Unreadable(f"There is no rule {quote(id)}: see /v1/reference/rules.{near}")

    def skips(self, case: Case) -> bool:
        ids = {rule.id for rule in case.rules}
        return (
            (bool(self.only_rules) and ids.isdisjoint(self.only_rules))
            or not ids.isdisjoint(self.skip_rules)
            or any(rule.standing in self.skip_standings for rule in case.rules)
        )


def vector_case(
    vector: Vector, operation: str, request: dict[str, Any], expect: dict[str, Any]
) -> Case:
    return Case(
        id=vector.id,
        description=vector.description,
        operation=operation,
        request=request,
        expect=expect,
        rules=(STREAMS,),
    )


def run_suite(
    suite: Suite, target: Target, selection: Selection, partial: bool = False
) -> list[Verdict]:
    """A verdict on each case. Raises `Unreadable` if the target cannot be tested at all.

    With `partial`, only the fields that the target returns are compared.
    """
    selection.check(suite)
    cases = [*suite.cases, *filter(None, map(target.case_for, suite.vectors))]
    verdicts = list(_verdicts(cases, target, selection, partial))
    statuses = {verdict.status for verdict in verdicts}
    if statuses <= {Status.SKIPPED}:
        raise Unreadable("No case is left to run: skip fewer, or name other case files.")
    if statuses <= {Status.SKIPPED, Status.NOT_IMPLEMENTED}:
        if any(verdict.unchecked for verdict in verdicts):
            raise Unreadable("The target returns no field that a case expects: check their names.")
        raise Unreadable("The target implements none of these cases: check its URL or command.")
    return verdicts


def _verdicts(
    cases: list[Case], target: Target, selection: Selection, partial: bool
) -> Iterable[Verdict]:
    has_answered, faults, timeouts = False, 0, 0
    for case in cases:
        if selection.skips(case):
            yield Verdict(case, Status.SKIPPED)
            continue
        try:
            answer = target.ask(case)
        except NoAnswer as fault:
            faults += 1
            timeouts = timeouts + 1 if isinstance(fault, TimedOut) else 0
            if timeouts == _TIMEOUTS_IN_A_ROW or (faults == _FALSE_STARTS and not has_answered):
                raise Unreadable(f"Gave up on the target at {quote(case.id)}. {fault}") from None
            yield Verdict(case, Status.ERROR, str(fault))
        else:
            has_answered, timeouts = True, 0
            yield judge(case, answer, partial) if answer else Verdict(case, Status.NOT_IMPLEMENTED)


def judge(case: Case, answer: Answer, partial: bool = False) -> Verdict:
    if case.refusal and not answer.refused:
        message = f"Expected the refusal {case.refusal.code}, but got a result."
        return Verdict(case, Status.FAILED, message)
    if answer.refused and not case.refusal:
        problem = answer.body
        why = problem.get("detail", problem) if isinstance(problem, dict) else problem
        message = f"Expected a result, but it refused: {json.dumps(echo(why))}"
        return Verdict(case, Status.FAILED, message)
    wanted = case.refusal.model_dump(exclude_unset=True) if case.refusal else case.expect
    differences = [
        Difference(pointer_to(path), echo(expected), echo(claimed), claimed is ABSENT)
        for path, expected, claimed in mismatches(wanted, answer.body)
    ]
    unchecked = [each.pointer for each in differences if partial and each.missing]
    if differences := [each for each in differences if each.pointer not in unchecked]:
        return Verdict(case, Status.FAILED, None, differences, unchecked)
    # To refuse at all is an answer, whatever the refusal leaves out.
    compared = answer.refused or any(got is not ABSENT for *_, got in pairs(wanted, answer.body))
    status = Status.NOT_IMPLEMENTED if unchecked and not compared else Status.PASSED
    return Verdict(case, status, unchecked=unchecked)
