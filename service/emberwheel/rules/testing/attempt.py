"""What a caller says about a test. Other subjects build their own requests from these parts."""

from typing import Annotated, Any

from pydantic import Field

from emberwheel.base.fields import Count, Flag, Name, Shift, Whole
from emberwheel.base.models import Choice, Model
from emberwheel.dice.rating import AnyAbility, Rating, Shade, Skill
from emberwheel.rules.artha.spends import After
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.effects import NewSkill, Tagged
from emberwheel.rules.wounds.track import UNHURT, Wounds
from emberwheel.tables.rulebook import Rule

BOON = Rule("artha.boon")


class Linked(Choice):
    """How an earlier, linked test went."""

    EXCEEDED = "exceeded"
    MET = "met"
    FAILED = "failed"


class Modifier(Model):
    """A named change to the dice or the obstacle."""

    label: Name = ""
    dice: Shift = 0
    obstacle: Shift = 0


class Fork(Model):
    """A related skill of the tester's own."""

    name: Name = ""
    ability: Skill
    astrology: Flag = False


class Helper(Tagged):
    name: Name = ""
    ability: AnyAbility
    kind: Kind | None = None
    """Defaults to the test's kind."""
    wounds: Wounds = UNHURT


class Balance(Model):
    """A weapon's balance dice, which keep the weapon's shade."""

    dice: Annotated[int, Whole(0, 5)] = 1
    shade: Shade = Shade.BLACK


Forks = Annotated[tuple[Fork, ...], Field(max_length=20)]
Helpers = Annotated[tuple[Helper, ...], Field(max_length=20)]
Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=20)]


class Effort(Tagged):
    """What can be brought to a test of any ability."""

    advantage: Count = 0
    """Extra dice."""
    disadvantage: Count = 0
    """Added to the obstacle."""
    modifiers: Modifiers = ()
    helpers: Helpers = ()
    boon: Annotated[int, Whole(0, BOON["most"])] = 0
    """Persona points spent on dice."""
    divine_inspiration: Flag = False
    aristeia: Flag = False
    """Rolls a black skill or stat as gray, under an Aristeia that is already paid for."""
    after: After = ()
    """Spends made after the roll, in order."""


class Attempt(Effort):
    """A test, without its obstacle."""

    ability: AnyAbility
    """1 to 10 for a stat or skill, up to 20 for an attribute; only Resources may be 0."""
    kind: Kind | None = None
    """Defaults to `skill`, or to `stat` with Beginner's Luck."""
    forks: Forks = ()
    wounds: Wounds = UNHURT
    tax: Count = 0
    """Dice that this ability has lost to tax."""
    beginners_luck: Flag = False
    new_skill: NewSkill | None = None
    """With Beginner's Luck, the skill being learned; `ref` and `logged` are then the root's."""
    no_tools: Flag = False
    carefully: Flag = False
    linked: Linked | None = None
    open_ended: Flag | None = None
    """Overrides what the kind implies."""
    balance: Balance | None = None


def attempt_with(effort: Effort, ability: Rating, kind: Kind, **facts: Any) -> Attempt:
    """The test that another subject's request calls for."""
    shared = {name: getattr(effort, name) for name in Effort.model_fields}
    return Attempt(ability=ability, kind=kind, **shared | facts)
