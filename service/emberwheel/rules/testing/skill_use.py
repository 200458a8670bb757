"""Testing one skill, for a purpose that the operation fixes."""

from collections.abc import Sequence
from typing import Any

from emberwheel.base.errors import EmberwheelError
from emberwheel.base.fields import Flag
from emberwheel.dice.rating import Skill
from emberwheel.rules.testing.abilities import SKILLS, Kind
from emberwheel.rules.testing.attempt import Attempt, Effort, Forks, Linked
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.rules.testing.effects import NewSkill
from emberwheel.rules.wounds.track import UNHURT, Wounds
from emberwheel.tables.rulebook import Rule


class SkillUse(Effort):
    ability: Skill
    """The skill, or with Beginner's Luck its root stat."""
    kind: Kind | None = None
    """For a `magical_skill`, or for Beginner's Luck with `perception`."""
    forks: Forks = ()
    wounds: Wounds = UNHURT
    beginners_luck: Flag = False
    new_skill: NewSkill | None = None
    """With Beginner's Luck, the skill being learned; `ref` and `logged` are then the root's."""
    linked: Linked | None = None

    def set_up(self, rule: Rule, extras: Sequence[Adjustment] = (), **facts: Any) -> Setup:
        """`rule` is the one that calls for a skill."""
        own = {name: getattr(self, name) for name in SkillUse.model_fields}
        return _set_up(Attempt(**own, **facts), rule, extras)


def set_up_healer(healer: Attempt, rule: Rule) -> Setup:
    """A test that stands at `/healer`, so that its wounds are not taken for the patient's."""
    try:
        return _set_up(healer, rule, ())
    except EmberwheelError as refusal:
        raise refusal.within("/healer") from None


def _set_up(attempt: Attempt, rule: Rule, extras: Sequence[Adjustment]) -> Setup:
    setup = Setup(attempt, extras)
    if setup.kind not in SKILLS and not attempt.beginners_luck:
        detail = "This takes a skill: drop kind, or set beginners_luck for a stat."
        raise rule.refusal(detail, "/kind")
    return setup
