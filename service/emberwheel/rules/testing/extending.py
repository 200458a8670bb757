"""For results that are another result and something more, or that hold a test."""

from typing import Any

from emberwheel.base.models import Model
from emberwheel.dice.pool import Spend
from emberwheel.rules.artha.spends import NO_ARTHA, Artha
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import TestResult


class Spending(Model):
    """What a chat card needs from any result that may have rolled a test."""

    spent: Artha
    """The artha spent."""
    available_after: list[Spend]
    """The spends that still have dice to act on."""
    effects: list[Effect]
    """The changes for each `ref` in the request."""


class Tested(Spending):
    test: TestResult
    """The test that was rolled."""


def spending(test: TestResult | None, paid: Artha = NO_ARTHA) -> dict[str, Any]:
    """`test`, `spent` and `available_after`. `paid` is artha spent outside the test."""
    return {
        "test": test,
        "spent": test.spent + paid if test else paid,
        "available_after": test.available_after if test else [],
    }
