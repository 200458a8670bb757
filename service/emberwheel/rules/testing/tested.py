"""The fields of every result that holds a test of its own."""

from emberwheel.base.models import Model
from emberwheel.dice.pool import Spend
from emberwheel.rules.artha.spends import Artha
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
