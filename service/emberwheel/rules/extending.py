"""For results that are another result and something more."""

from typing import Any

from emberwheel.base.models import Step
from emberwheel.rules.characters import DerivedCharacter
from emberwheel.rules.tests import TestResult


def extended(
    result: TestResult | DerivedCharacter, summary: str, steps: list[Step], **changed: Any
) -> dict[str, Any]:
    """The result's fields, with a new summary and further working."""
    return {**dict(result), "summary": summary, "working": [*result.working, *steps], **changed}
