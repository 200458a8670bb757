"""The whole suite, from the command: it passes a right tool, and names what a wrong one breaks."""

import sys
from pathlib import Path

import pytest
from tests.conformance.mistakes import MISTAKES
from tests.support.checkout import ROOT

TOOL = sys.executable, Path(__file__).with_name("tool.py")
ANSWERS_TESTS = "--", sys.executable, "-m", "tests.conformance.little_tool", "tests"
OPTIONS = "--timeout", 60, "--partial", "--skip-standing", "ruling"

pytestmark = pytest.mark.programs  # Each starts a tool.


def test_a_right_tool_passes_every_case(conform):
    code, report = conform("--json", "--timeout", 60, "--", *TOOL)
    assert code == 0
    assert {case["status"] for case in report["cases"]} == {"passed"}
    assert report["coverage"]["not_exercised"] == report["suspects"] == []


def test_a_tool_with_one_operation_is_told_what_was_not_exercised(conform, monkeypatch):
    monkeypatch.chdir(ROOT)
    code, report = conform("--json", *OPTIONS, *ANSWERS_TESTS)
    assert code == 0
    assert {"test.fork", "test.help"} <= set(report["coverage"]["exercised"])
    assert {"spell.tax", "dice.shade"} <= set(report["coverage"]["not_exercised"])


@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("test.fork", {"fork": {1: 1, 6: 2}}),
        ("test.base_doubles", {"penalties_double": True}),
        ("dice.successes", {"succeeds_from": {"B": 4, "G": 4, "W": 2}}),
    ],
)
def test_a_planted_mistake_heads_the_report(conform, monkeypatch, rule, changes):
    monkeypatch.chdir(ROOT)
    index = [mistake.changes for mistake in MISTAKES].index(changes)
    code, output = conform(*OPTIONS, *ANSWERS_TESTS, index)
    assert (code, output.split()[0]) == (1, rule)
