"""Throws the pools that meet in one action, and says how each came out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emberwheel.base.models import Step
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.splitting import Placed
from emberwheel.play.core.scene import Scene
from emberwheel.rules.artha.spends import Throw, throw
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.testing.versus import (
    Contender,
    Side,
    StoredResult,
    Winner,
    decide,
    report_side,
)
from emberwheel.tables.rulebook import Rule

LOST_DICE = Rule("fight.no_dice")

_NO_SUCCESSES = Contender(StoredResult(successes=0))


@dataclass(eq=False, slots=True)
class Hand:
    """One pool. It meets an obstacle, or else the pool in `against`."""

    fighter: Combatant
    dice: Placed | None
    """None if the pool is empty."""
    obstacle: int | None = None
    against: "Hand | None" = None
    defends: bool = False
    evades: bool = False


class Verdict(NamedTuple):
    passed: bool
    margin: int
    level: int
    """The margin in a versus test, and one more against an obstacle."""


def roll_hands(scene: Scene, hands: Sequence[Hand]) -> dict[Hand, Verdict]:
    """All the dice fall, in order, before any pool is judged."""
    fallen = {hand: _fall(hand) for hand in hands}
    verdicts: dict[Hand, Verdict] = {}
    for hand, fall in fallen.items():
        if fall is None:
            scene.working.append(LOST_DICE.step(f"{hand.fighter.name} has an empty pool", "rolls"))
        if hand.against:
            verdicts[hand] = _versus(scene, hand, hand.against, fallen, verdicts)
        elif hand.dice and isinstance(fall, TestResult):
            scene.record(hand.dice.slot, fall)
            verdicts[hand] = Verdict(fall.passed, fall.margin, fall.margin + 1)
        else:
            verdicts[hand] = Verdict(False, -1, 0)
    return verdicts


def _fall(hand: Hand) -> Throw | TestResult | None:
    if hand.dice is None:
        return None
    slot, setup = hand.dice
    if hand.obstacle is None:
        return throw(setup.pool, slot.after, slot.dice)
    return resolve(setup, hand.obstacle, slot.dice)


def _contender(hand: Hand, fall: Throw | TestResult | None) -> Contender:
    if hand.dice is None or fall is None:
        return _NO_SUCCESSES
    if isinstance(fall, TestResult):
        return Contender(StoredResult.of(hand.dice.setup, fall.successes))
    return Contender.of(hand.dice.setup, fall, hand.evades)


def _versus(
    scene: Scene,
    hand: Hand,
    other: Hand,
    fallen: dict[Hand, Throw | TestResult | None],
    judged: dict[Hand, Verdict],
) -> Verdict:
    fall = fallen[hand]
    defender = Side.ACTOR if hand.defends else Side.OPPONENT if other.defends else None
    contest = decide(_contender(hand, fall), _contender(other, fallen[other]), defender)
    won = contest.winner is Winner.ACTOR
    if hand.dice and isinstance(fall, Throw):
        scene.record(hand.dice.slot, report_side(contest, Side.ACTOR, hand.dice.setup, fall))
        if won and contest.won_by_call_on:
            scene.use_call_on(hand.dice.slot)
    if other not in judged or other.against is not hand:
        scene.working += [_in_names(step, hand, other) for step in contest.working]
    return Verdict(won, contest.lead, max(contest.lead, 1))


def _in_names(step: Step, actor: Hand, opponent: Hand) -> Step:
    """A volley has many contests, so "the actor" would say little."""
    for side, hand in ((Side.ACTOR, actor), (Side.OPPONENT, opponent)):
        if step.text.startswith(lead := f"The {side}"):
            return step.model_copy(update={"text": hand.fighter.name + step.text[len(lead) :]})
    return step
