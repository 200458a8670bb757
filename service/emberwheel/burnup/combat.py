"""Attacks, interrupts and knockouts."""

from typing import Annotated

from emberwheel.base.fields import Whole
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.base.text import plural, spoken
from emberwheel.burnup.checks import CHECK, Score, check
from emberwheel.tables.rulebook import Rule

ACTION_ENERGY = Rule("burn_up.actions")
PAIRED = Rule("burn_up.paired_attacks")
INTERRUPT = Rule("burn_up.interrupt")
KNOCKOUT = Rule("burn_up.knockout")

ActionsTaken = Annotated[int, Whole(0, 100)]


class BurnUpStyle(Choice):
    SINGLE = "single"
    DOUBLE_WEAPON = "double_weapon"
    TWO_WEAPONS = "two_weapons"


class BurnUpWeapon(Choice):
    MELEE = "melee"
    UNARMED = "unarmed"
    STUNNING = "stunning"


class BurnUpAttacksRequest(Model):
    style: BurnUpStyle = BurnUpStyle.SINGLE
    """How the attacker is armed."""
    attacks: Annotated[int, Whole(0, 100)] = 1
    """Pairs are counted from the first of these."""
    actions_taken: ActionsTaken = 0
    """Actions already counted toward this turn, interrupts included."""


class BurnUpAttacksResult(Result):
    accuracy_modifier: int
    """Added to the accuracy of each attack."""
    energy_costs: list[int]
    """For each attack, in order."""
    energy_total: int
    """The energy that all the attacks cost."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


class BurnUpInterruptRequest(Model):
    sequence: Score = 0
    """The interrupter's Sequence score."""
    energy: Score = 0
    """Spent on the check."""
    bonus: Score = 0
    """From the GM."""
    against: Score
    """The other character's sequence total."""
    actions_taken: ActionsTaken = 0
    """Actions already counted toward the interrupter's next turn."""


class BurnUpInterruptResult(Result):
    interrupts: bool
    """Whether the interrupter acts first."""
    total: int
    """The interrupter's Sequence, with energy and any bonus."""
    action_cost: int | None
    """The energy that the interrupting action costs; null if there is none."""
    actions_taken: int
    """What to send as `actions_taken` until the interrupter's next turn ends."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


class BurnUpKnockoutRequest(Model):
    weapon: BurnUpWeapon = BurnUpWeapon.MELEE
    """What the blow is struck with."""
    damage: Score
    """What the blow would have dealt."""
    fortitude: Score = 0
    """The target's."""
    energy: Score = 0
    """Spent by the target on the check."""


class BurnUpKnockoutResult(Result):
    accuracy_modifier: int
    """Added to the accuracy of the blow."""
    rounds_unconscious: int
    """If the blow lands."""
    working: list[Step]
    """The steps that led here, each citing its rule."""


def price_attacks(request: BurnUpAttacksRequest) -> BurnUpAttacksResult:
    """Find the accuracy and the energy for a run of attacks."""
    paired = request.style is not BurnUpStyle.SINGLE
    accuracy = PAIRED["accuracy"] if paired else 0
    costs, working = [], []
    if paired:
        text = f"{spoken(request.style).capitalize()}: {accuracy} accuracy"
        working.append(PAIRED.step(text, "accuracy_modifier", accuracy))
    for index in range(request.attacks):
        energy, step = _action(request.actions_taken + index, "energy_costs")
        working.append(step)
        second_of_a_pair = paired and index % 2 == 1
        if second_of_a_pair:
            energy -= PAIRED["saving"]
            text = f"Second of a pair: {PAIRED['saving']} less"
            working.append(PAIRED.step(text, "energy_costs", -PAIRED["saving"]))
        costs.append(energy)
    attacks = plural(request.attacks, "attack")
    return BurnUpAttacksResult(
        summary=f"{attacks} at {accuracy:+} accuracy for {sum(costs)} energy",
        accuracy_modifier=accuracy,
        energy_costs=costs,
        energy_total=sum(costs),
        working=working,
    )


def interrupt(request: BurnUpInterruptRequest) -> BurnUpInterruptResult:
    """Check sequence to act during another character's turn."""
    total = request.sequence + request.energy + request.bonus
    interrupts, action_cost = total > request.against, None
    verdict = "interrupts" if interrupts else "does not interrupt"
    summary = f"Sequence {total} against {request.against}: {verdict}"
    text = f"Sequence {request.sequence} + {request.energy} energy + {request.bonus} bonus"
    working = [CHECK.step(text, "total", total), INTERRUPT.step(summary, "interrupts")]
    if interrupts:
        action_cost, step = _action(request.actions_taken, "action_cost")
        working.append(step)
    return BurnUpInterruptResult(
        summary=summary,
        interrupts=interrupts,
        total=total,
        action_cost=action_cost,
        actions_taken=request.actions_taken + 1 if interrupts else request.actions_taken,
        working=working,
    )


def knock_out(request: BurnUpKnockoutRequest) -> BurnUpKnockoutResult:
    """Find the accuracy of a knockout blow, and how long it puts the target out."""
    accuracy = KNOCKOUT["melee_accuracy"] if request.weapon is BurnUpWeapon.MELEE else 0
    rounds, checked = check(
        "Fortitude", request.fortitude, request.energy, request.damage, "rounds_unconscious"
    )
    blow = f"{request.weapon.capitalize()} knockout at {accuracy:+} accuracy"
    outcome = f"out for {plural(rounds, 'round')}" if rounds else "the target stays up"
    return BurnUpKnockoutResult(
        summary=f"{blow}: {outcome}",
        accuracy_modifier=accuracy,
        rounds_unconscious=rounds,
        working=[KNOCKOUT.step(blow, "accuracy_modifier", accuracy), checked],
    )


def _action(taken: int, affects: str) -> tuple[int, Step]:
    """The energy for the next action after some have been taken, and its step."""
    energy = taken * ACTION_ENERGY["energy"]
    return energy, ACTION_ENERGY.step(
        f"Action {taken + 1} of the turn: {energy} energy", affects, energy
    )
