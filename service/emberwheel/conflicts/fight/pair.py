"""One action of each fighter, from the matrix to the last Steel test."""

from collections.abc import Callable, Sequence

from emberwheel.base.models import Model
from emberwheel.conflicts.earning import merge_splits
from emberwheel.conflicts.fight.abilities import stat_of
from emberwheel.conflicts.fight.announcing import announce
from emberwheel.conflicts.fight.bonuses import tested
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Hand, Verdict, roll_hands
from emberwheel.conflicts.fight.effects import fencing, locking, shoving, striking
from emberwheel.conflicts.fight.effects.fallout import Fallout
from emberwheel.conflicts.fight.effects.harm import FightHit, suffer
from emberwheel.conflicts.fight.effects.unopposed import act_alone
from emberwheel.conflicts.fight.meeting import Reading
from emberwheel.conflicts.fight.moves import Deed, Move
from emberwheel.conflicts.fight.opposing import Hands, face, hands_of, is_escape, skill_of
from emberwheel.conflicts.fight.progress import pass_action
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction, FightCell, FightLine
from emberwheel.play.core.asking import Part
from emberwheel.rules.sorcery.mishaps import Mishap

_Effect = Callable[[Fallout, Combatant, Deed, Verdict], None]
_EFFECTS: dict[FightLine, _Effect] = {
    FightLine.STRIKE: striking.strike,
    FightLine.GREAT_STRIKE: striking.strike,
    FightLine.FEINT: striking.strike,
    FightLine.BEAT: fencing.beat,
    FightLine.DISARM: fencing.disarm,
    FightLine.CHARGE: shoving.charge,
    FightLine.PUSH: shoving.push,
    FightLine.THROW: shoving.throw,
    FightLine.LOCK: locking.lock,
}


class FightMove(Model):
    """What one fighter did with one action."""

    who: str
    """The `id` of the fighter's sheet."""
    place: int
    """Which action of the volley it was, from 1. Two moves with one place met each other."""
    action: str
    """What was played: a key of `fight_actions`, or `hesitate`, or `stunned`."""
    scripted: str | None
    """The action that was sent. Null if none was."""
    replaced: bool
    """Whether something else was played in place of what was sent."""
    actions_to_go: int
    """For a task, the further actions that it needs."""
    succeeded: bool | None
    """Whether it had its effect; for a split pool, its attack. Null if nothing was at stake."""
    rolls: list[str]
    """The ids of the fighter's rolls in this action, armor and Steel included."""
    mishap: Mishap | None
    """What came of a failed casting."""


def play_pair(
    fallout: Fallout, moves: Sequence[Move], place: int
) -> tuple[list[FightMove], list[FightHit]]:
    """`place` is which action of the volley this is, from 0."""
    scene, bout = fallout.scene, fallout.bout
    rolls_before, holder = len(scene.rolls), bout.advantage
    announce(fallout, moves)
    judged, succeeded = _roll(fallout, moves, first=place == 0)
    for move in moves:
        pass_action(bout, move)
    for move, verdicts in zip(moves, judged, strict=True):
        for reading, verdict in verdicts.items():
            _take_effect(fallout, move, reading, verdict)
            succeeded[move.fighter] = verdict.passed
    bout.award(fallout.claims, scene.working)
    if bout.advantage and bout.advantage != holder:
        fallout.told.append(f"{bout.fighter(bout.advantage).name} has the advantage")
    hits = suffer(fallout, [move.fighter for move in moves])
    rolls = scene.rolls[rolls_before:]
    played = [
        FightMove(
            who=move.fighter.who,
            place=place + 1,
            action=move.played or FightAction.IDLE,
            scripted=move.order and (move.order.action or move.order.asked.action),
            replaced=bool(move.order and move.replaced),
            actions_to_go=move.deed.task.cost - move.deed.task.done if move.deed else 0,
            succeeded=succeeded.get(move.fighter),
            rolls=[roll.id for roll in rolls if roll.who == move.fighter.facts.who],
            mishap=fallout.mishaps.get(move.fighter),
        )
        for move in moves
    ]
    return played, hits


def _roll(
    fallout: Fallout, moves: Sequence[Move], first: bool
) -> tuple[list[dict[Reading, Verdict]], dict[Combatant, bool | None]]:
    """Each move's verdicts, and whether each action outside the matrix succeeded."""
    scene, bout = fallout.scene, fallout.bout
    earned_before = len(scene.unlogged or ())
    facing = list(zip(moves, reversed(moves), strict=True))
    # A casting can wound its caster, so the foe's numbers are read before anyone rolls.
    wills = [stat_of(foes.fighter, "Will") for _, foes in facing]
    hands = [hands_of(scene, bout, move, foes, first) for move, foes in facing]
    for own, foes_hands in zip(hands, reversed(hands), strict=True):
        face(own, foes_hands)
    verdicts: dict[Hand, Verdict] = {}
    alone: dict[Combatant, bool | None] = {}
    if any(hand.against for own in hands for hand in own.values()):
        verdicts = roll_hands(scene, [hand for own in hands for hand in own.values()])
    else:
        for move, own, will in zip(moves, hands, wills, strict=True):
            verdicts |= roll_hands(scene, [*own.values()])
            deed = move.deed
            if deed and deed.completes and not FIGHT_ACTIONS[deed.action].row:
                alone[move.fighter] = act_alone(fallout, move.fighter, deed, will)
    merge_splits(scene, earned_before)
    for hand in (each for each in verdicts if each.dice):
        tested(hand.fighter)
    return [_judged(fallout, own, verdicts) for own in hands], alone


def _judged(fallout: Fallout, own: Hands, verdicts: dict[Hand, Verdict]) -> dict[Reading, Verdict]:
    judged = {reading: verdicts[hand] for reading, hand in own.items()}
    for reading, verdict in judged.items():
        if reading.row is FightLine.DISARM and reading.cell is FightCell.VERSUS_BY_SKILL:
            skill = skill_of(fallout.bout.foe_of(own[reading].fighter))
            fallout.cite(fencing.DISARM, f"The Disarm must win by {skill}", "actions")
            judged[reading] = verdict._replace(passed=verdict.passed and verdict.margin >= skill)
    return judged


def _take_effect(fallout: Fallout, move: Move, reading: Reading, verdict: Verdict) -> None:
    fighter, deed = move.fighter, move.deed
    if reading.row is FightLine.CHARGE and verdict.margin < 0:
        shoving.failed_charge(fallout, fighter)
    if not (deed and verdict.passed):
        return
    effect = striking.strike if reading.part is Part.ATTACK else _EFFECTS.get(reading.row)
    if deed.action is FightAction.BLOCK:
        effect = fencing.block
    elif is_escape(move):
        effect = locking.escape
    if effect:
        effect(fallout, fighter, deed, verdict)
    if deed.action is FightAction.LOCK_AND_STRIKE:
        locking.lock(fallout, fighter, deed, verdict)
