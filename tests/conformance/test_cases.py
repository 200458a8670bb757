import json
from pathlib import Path

import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve
from emberwheel.tables.rulebook import RULES

SUITE = Path(__file__).parents[2] / "schema/conformance/v1"
CASES = [
    case for path in sorted(SUITE.glob("*.json")) for case in json.loads(path.read_text())["cases"]
]


def cut_to(expected, actual):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(value, actual.get(key, "missing")) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [cut_to(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_emberwheel_conforms(case):
    assert all(RULES[rule["id"]].standing == rule["standing"] for rule in case["rules"])
    try:
        got = {"expect": resolve(case["operation"], case["request"], faces=case.get("faces"))}
    except EmberwheelError as refusal:
        got = {"refusal": refusal.problem()}
    wanted = {key: case[key] for key in ("expect", "refusal") if key in case}
    assert cut_to(wanted, got) == wanted, got
