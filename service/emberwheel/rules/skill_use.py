"""The part of a request that tests one skill for a purpose that the operation fixes."""

from typing import Any

from emberwheel.base.fields import Flag
from emberwheel.dice.rating import Skill
from emberwheel.rules.abilities import Kind
from emberwheel.rules.attempt import Attempt, Effort, Forks, Linked, attempt_with
from emberwheel.rules.effects import NewSkill
from emberwheel.rules.wound_track import UNHURT, Wounds


class SkillUse(Effort):
    ability: Skill
    """The skill, or with Beginner's Luck its root stat."""
    forks: Forks = ()
    wounds: Wounds = UNHURT
    beginners_luck: Flag = False
    new_skill: NewSkill | None = None
    """With Beginner's Luck, the skill being learned; `ref` and `logged` are then the root's."""
    linked: Linked | None = None

    def attempt(self, **facts: Any) -> Attempt:
        return attempt_with(
            self,
            self.ability,
            Kind.STAT if self.beginners_luck else Kind.SKILL,
            forks=self.forks,
            wounds=self.wounds,
            beginners_luck=self.beginners_luck,
            new_skill=self.new_skill,
            linked=self.linked,
            **facts,
        )
