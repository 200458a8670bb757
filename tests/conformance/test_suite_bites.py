"""The suite passes a right tool, and names the rule that a wrong one breaks."""

import sys
from pathlib import Path

import pytest

TOOL = sys.executable, Path(__file__).with_name("tool.py")


def test_a_right_tool_passes_every_case(conform):
    code, report = conform("--json", "--timeout", 60, "--", *TOOL)
    assert code == 0
    assert {case["status"] for case in report["cases"]} == {"passed"}


@pytest.mark.parametrize(
    ("mistake", "rule"),
    [
        ("double_the_wound_penalty", "test.base_doubles"),
        ("count_artha_dice", "artha.not_counted"),
        ("size_help_before_wounds", "test.wounded_aid"),
        ("round_mixed_reflexes_up", "character.mixed_shades"),
        ("ignore_tough", "character.tough"),
        ("wound_resources", "wound.spared"),
    ],
)
def test_a_planted_mistake_fails_under_its_rule(conform, mistake, rule):
    code, output = conform("--timeout", 60, "--", *TOOL, mistake)
    assert code == 1
    assert any(line.startswith(f"{rule} (") and "failed" in line for line in output.splitlines())
    assert " error" not in output.splitlines()[-1]
