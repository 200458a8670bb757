"""A moment of play under way: its people, its rolls and its working."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.base.budget import Budget
from emberwheel.base.models import Step
from emberwheel.dice.pool import DieSource, Spend
from emberwheel.dice.sources import Dice, GivenDice
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.attempts import Owner, Refs, build_attempt
from emberwheel.play.core.changes import changes_between
from emberwheel.play.core.choosing import BEST_ROOT, choose, kind_rolled
from emberwheel.play.core.gathering import Gathered, find_person
from emberwheel.play.core.person import Person
from emberwheel.play.core.pledges import Pledges
from emberwheel.play.core.results import Change, Offer, PlayedRoll, PlayResult
from emberwheel.play.core.spending import Spending, roll_id
from emberwheel.play.core.turns import OwnDice, Slot, Streams, Turn
from emberwheel.rules.advancement.difficulty import Difficulty, Toward
from emberwheel.rules.armor.clumsy_weight import HinderedTest
from emberwheel.rules.artha.spends import IDLE
from emberwheel.rules.testing.attempt import Modifier
from emberwheel.rules.testing.building import Adjustment
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import GraduatedResult, TestResult, resolve
from emberwheel.rules.testing.versus import SideResult
from emberwheel.sheets.hindrances import Purpose

_WORK_PER_ROLL = 200


class Earned(NamedTuple):
    """A test that is worth logging."""

    owner: Owner
    test: Difficulty
    obstacle: int | None
    """The counted one. None for a graduated test."""
    toward_new_skill: bool


class Scene:
    """What a moment works with. It asks for turns, rolls them by the rules, and records them."""

    def __init__(self, facts: Sequence[Gathered], pledges: Pledges, dice: Dice) -> None:
        self.working: list[Step] = []
        self.people = {each.who: Person(each, self.working) for each in facts}
        self.spending = Spending(self.people, pledges)
        self.budget = dice.budget or Budget()
        self.rolls: list[PlayedRoll] = []
        self.unlogged: list[Earned] | None = None
        """A conflict sets this to a list, which then takes the tests in place of the sheets."""
        self._streams, self._refs = Streams(dice), Refs()
        self._slots: list[Slot] = []
        self._claimed: Counter[tuple[str, Part]] = Counter()

    def person(self, who: str) -> Person:
        facts = find_person([each.began for each in self.people.values()], who, "/who")
        return self.people[facts.who]

    def begin(
        self,
        roll: Roll,
        part: Part = Part.ACTION,
        ability: str | None = None,
        at: str = "",
        modifiers: Sequence[Modifier] = (),
        hindered: HinderedTest | None = None,
        armored: bool = True,
    ) -> Turn:
        """Builds a roll from the sheets as they now stand. Its arguments are the gathering's."""
        draft = self.draft(roll, ability, at, modifiers, hindered, armored)
        slot = self.slot(draft.person, draft.name, part, draft.purpose, roll.after, at)
        return slot.turn(draft.attempt, at)

    def draft(
        self,
        roll: Roll,
        ability: str | None = None,
        at: str = "",
        modifiers: Sequence[Modifier] = (),
        hindered: HinderedTest | None = None,
        armored: bool = True,
    ) -> Turn:
        """A turn that has no place among the rolls yet, for a pool that may prove to be empty."""
        person = self.person(roll.who)
        asked = person.ability(roll.ability or ability or "")
        rolled = choose(person.facts, asked, roll.root, at)
        if roll.root is None and rolled is not asked and len(asked.roots) > 1:
            self.working.append(BEST_ROOT.step(f"{rolled.name} is the better root", "rolls"))
        purpose = Purpose(asked.name, rolled.name, kind_rolled(asked, rolled), hindered, armored)
        helpers = [self.person(helping.who) for helping in roll.helpers]
        attempt = build_attempt(roll, person, purpose, helpers, modifiers, self._refs)
        dice = GivenDice(())
        return Turn("", person, asked.name, Part.ACTION, (), dice, purpose, None, attempt, at)

    def slot(
        self,
        person: Person,
        name: str,
        part: Part,
        purpose: Purpose | None = None,
        after: Sequence[Spend] = (),
        at: str = "",
    ) -> Slot:
        """A place for a roll with no test to build: armor, or the second part of a split pool."""
        self.budget.charge(_WORK_PER_ROLL)
        self._claimed[person.who, part] += 1
        id = roll_id(person.who, part, self._claimed[person.who, part])
        spends, call_on = self.spending.claim(id, person, purpose, after, at)
        return Slot(id, person, name, part, spends, OwnDice(self._streams, id), purpose, call_on)

    def test(self, turn: Turn, obstacle: int, extras: Sequence[Adjustment] = ()) -> TestResult:
        """Rolls a turn against an obstacle, and records it."""
        result = resolve(turn.setup(extras), obstacle, turn.dice)
        self.record(turn, result)
        return result

    def record(
        self,
        slot: Slot,
        test: TestResult | GraduatedResult | SideResult,
        effects: Sequence[Effect] | None = None,
    ) -> None:
        """Lists a test that a rule rolled, and applies its effects, or these in their place."""
        opposed = None if isinstance(test, GraduatedResult) else test
        played = PlayedRoll(
            id=slot.id,
            who=slot.person.who,
            ability=slot.name,
            part=slot.part,
            summary=f"{slot.title}, {test.summary.removeprefix(f'{slot.name} ')}",
            successes=test.successes,
            passed=opposed.passed if opposed else None,
            margin=opposed.margin if opposed else None,
            obstacle=opposed.obstacle if opposed else None,
            net=None if isinstance(test, TestResult) else test.net,
            pool=test.pool,
            dice=test.dice,
            advancement=test.advancement,
            helpers=test.helpers,
            spent=test.spent,
            available_after=test.available_after,
        )
        self.show(slot, played, test.working)
        for effect in test.effects if effects is None else effects:
            self._apply(
                self._refs[effect.ref], effect, opposed.obstacle.counted if opposed else None
            )

    def show(self, slot: Slot, played: PlayedRoll, working: Sequence[Step]) -> None:
        """Lists a roll, and applies nothing but the use of its call-on."""
        self.rolls.append(played)
        self._slots.append(slot)
        self.working += working
        if slot.call_on and any(die.source is DieSource.CALL_ON for die in played.dice):
            self.use_call_on(slot)

    def use_call_on(self, slot: Slot) -> None:
        traits = (each for each in slot.person.facts.traits if each.call_on and not each.used)
        trait = next(each for each in traits if each.name == slot.call_on)
        slot.person.replace("traits", trait, trait.model_copy(update={"used": True}))

    def close(self, summary: str) -> PlayResult:
        """The core of the result. Its sheets are put in once the facts are written back."""
        for id in self.spending.unmade():
            self.working.append(IDLE.step(f"Nothing is spent on {id}: it was not made", "rolls", 0))
        changes: list[Change] = []
        offers: list[Offer] = []
        for person in self.people.values():
            changes += changes_between(person.began, person.facts)
        for slot, roll in zip(self._slots, self.rolls, strict=True):
            offers += self.spending.offers(slot, roll.available_after)
        return PlayResult(
            summary=summary,
            sheets=[],
            rolls=self.rolls,
            changes=changes,
            offers=offers,
            working=self.working,
        )

    def _apply(self, owner: Owner, effect: Effect, obstacle: int | None) -> None:
        person = owner.person
        if effect.ability is not None:
            person.change_ability(owner.ability, ability=effect.ability)
        if effect.tax is not None:
            person.change_ability(owner.ability, tax=effect.tax)
        if effect.test is not None:
            earned = Earned(owner, effect.test, obstacle, effect.toward is Toward.NEW_SKILL)
            if self.unlogged is not None:
                self.unlogged.append(earned)
            elif owner.new_skill and earned.toward_new_skill:
                person.learn(owner.new_skill)
            else:
                person.log(owner.ability, effect.test)
        person.pay(effect.spent, "The roll", owner.ability, "/after")
