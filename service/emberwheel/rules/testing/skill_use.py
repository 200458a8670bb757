"""Testing one skill, for a purpose that the operation fixes."""

from collections.abc import Sequence

from emberwheel.base.errors import refusals_within
from emberwheel.dice.rating import Skill
from emberwheel.rules.testing.abilities import SKILLS
from emberwheel.rules.testing.attempt import (
    Approach,
    Attempt,
    Balance,
    Learning,
    carry_options,
)
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.tables.rulebook import Rule


class SkillUse(Learning, Approach):
    ability: Skill
    """The skill, or with Beginner's Luck its root stat."""

    def set_up(
        self, rule: Rule, extras: Sequence[Adjustment] = (), balance: Balance | None = None
    ) -> Setup:
        """`rule` is the one that calls for a skill."""
        attempt = carry_options(self, Attempt, ability=self.ability, balance=balance)
        return _set_up(attempt, rule, extras)


def set_up_healer(healer: Attempt, rule: Rule) -> Setup:
    """A test that stands at `/healer`, so that its wounds are not taken for the patient's."""
    with refusals_within("/healer"):
        return _set_up(healer, rule, ())


def _set_up(attempt: Attempt, rule: Rule, extras: Sequence[Adjustment]) -> Setup:
    setup = Setup(attempt, extras)
    if setup.kind not in SKILLS and not attempt.beginners_luck:
        detail = "This takes a skill: drop kind, or set beginners_luck for a stat."
        raise rule.refusal(detail, "/kind")
    return setup
