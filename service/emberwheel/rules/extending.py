"""For results that are a test's result and something more."""

from typing import Any

from emberwheel.base.models import Step
from emberwheel.rules.tests import TestResult


def extended(test: TestResult, summary: str, steps: list[Step]) -> dict[str, Any]:
    """The test's fields, with a new summary and further working."""
    return {**dict(test), "summary": summary, "working": [*test.working, *steps]}
