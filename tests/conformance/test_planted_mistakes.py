"""A tool that answers one operation, with one mistake, is caught and told which rule it broke."""

from functools import cache

import pytest
from tests.conformance import little_tool
from tests.conformance.little_tool.book import book
from tests.conformance.mistakes import MISTAKES

from emberwheel.conformance import report
from emberwheel.conformance.findings import BASICS, broken
from emberwheel.conformance.runner import Answer, Selection, Status, run_suite
from emberwheel.conformance.suite import published_suite
from emberwheel.tables.rulebook import RULES

SUITE = published_suite()
RIGHT = book()
NO_RULINGS = Selection(skip_standings=["ruling"])
PLANTED = [
    pytest.param(rule, book(**changes), operation, id=f"{rule}-{'-'.join(changes)}-{operation}")
    for rule, operations, changes in MISTAKES
    for operation in operations
]


class LittleTarget:
    def __init__(self, beliefs):
        self.beliefs = beliefs

    def ask(self, case):
        match little_tool.answer(self.beliefs, case.operation, case.request, case.faces):
            case {"result": result}:
                return Answer(result)
            case {"refusal": problem}:
                return Answer(problem, refused=True)
        return None

    def case_for(self, vector):
        return None


@cache
def cases_of(operation):
    cases = tuple(case for case in SUITE.cases if case.operation == operation)
    return SUITE.model_copy(update={"cases": cases})


def run(beliefs, operation, selection):
    return run_suite(cases_of(operation), LittleTarget(beliefs), selection, partial=True)


def named_first(verdicts):
    assert not report.conforms(verdicts), "No case shows the mistake"
    return report.as_text(verdicts).split()[0]


@pytest.mark.parametrize("operation", little_tool.OPERATIONS)
def test_with_no_mistake_the_tool_conforms(operation):
    verdicts = run(RIGHT, operation, Selection())
    assert report.conforms(verdicts), report.as_text(verdicts, verbose=True)
    assert sum(verdict.status is Status.PASSED for verdict in verdicts) > len(verdicts) / 2


@pytest.mark.parametrize(("rule", "beliefs", "operation"), PLANTED)
def test_a_mistake_is_blamed_on_its_rule(rule, beliefs, operation):
    verdicts = run(beliefs, operation, Selection())
    assert named_first(verdicts) == rule
    if rule not in BASICS:
        # So a tool with a house rule need skip no other, and our rulings can all be skipped.
        cited = {each.case.id: [r.id for r in each.case.rules] for each in broken(verdicts)}
        assert [id for id, rules in cited.items() if rule not in rules] == [], f"must cite {rule}"
    if RULES[rule].standing != "ruling":
        assert named_first([each for each in verdicts if not NO_RULINGS.skips(each.case)]) == rule


def test_each_printed_and_known_rule_of_tests_derivation_and_spells_has_a_mistake():
    """These are the rules that the tool, with no mistake, is seen to keep."""
    about = {
        verdict.case.rules[0].id
        for operation in little_tool.OPERATIONS
        for verdict in run(RIGHT, operation, NO_RULINGS)
        if verdict.status is Status.PASSED
    }
    planted = {mistake.rule for mistake in MISTAKES}
    subjects = tuple(rule.partition(".")[0] + "." for rule in planted)
    assert {rule for rule in about if rule.startswith(subjects)} - planted == set()
