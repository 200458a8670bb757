"""The test of position, whether it is to engage, to vie or to disengage."""

from typing import NamedTuple

from emberwheel.conflicts.fight.bonuses import BLOCK_MARGIN, STANCE, on_any_test, tested
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Hand, roll_hands
from emberwheel.conflicts.fight.lengths import length_dice, stride_dice
from emberwheel.conflicts.fight.pools import unless_empty
from emberwheel.conflicts.fight.rows import FIGHT_STANCES
from emberwheel.conflicts.splitting import placed
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.scene import Scene
from emberwheel.rules.armor.shields import BULK, positioning_left
from emberwheel.rules.testing.building import Adjustment
from emberwheel.sheets.arms import shield_in_hand
from emberwheel.tables.rulebook import Rule

POSITION = Rule("fight.position")
POSITION_TIE = Rule("fight.position_tie")
EQUAL_LENGTHS = Rule("fight.equal_lengths")

SPEED = "Speed"


class Bid(NamedTuple):
    """One fighter's part in a test of position."""

    fighter: Combatant
    roll: Roll
    at: str
    stance_dice: bool = False


def contend(scene: Scene, bout: Bout, bids: list[Bid], engaging: bool) -> str:
    """Engages or vies, and says what came of it."""
    first, second = bout.fighters
    if first.length == second.length:
        text = "The lengths are equal, so there is no test of position"
        scene.working.append(EQUAL_LENGTHS.step(text, "state"))
        return text
    winner = test_position(scene, bout, bids, engaging)
    if winner is None:
        rule, text = POSITION_TIE, "A tie for position changes nothing"
    else:
        bout.give(winner, winner.stands.closed)
        rule, text = POSITION, f"{winner.name} holds the advantage"
    scene.working.append(rule.step(text, "state"))
    return ". ".join([", versus ".join(roll.summary for roll in scene.rolls), text]).lstrip(". ")


def test_position(scene: Scene, bout: Bout, bids: list[Bid], engaging: bool) -> Combatant | None:
    """Speed against Speed. Gives the winner, or None for a tie."""
    first, second = (_hand(scene, bout, bid, engaging) for bid in bids)
    first.against, second.against = second, first
    verdicts = roll_hands(scene, [first, second])
    for hand in verdicts:
        tested(hand.fighter)
        hand.fighter.set(block_dice=0)
    return next((hand.fighter for hand, verdict in verdicts.items() if verdict.passed), None)


def _hand(scene: Scene, bout: Bout, bid: Bid, engaging: bool) -> Hand:
    fighter = bid.fighter
    edges = [
        *([] if fighter.stands.running else length_dice(bout, fighter, engaging)),
        *stride_dice(fighter, bout.foe_of(fighter)),
        Adjustment(BLOCK_MARGIN, "From a Block", fighter.stands.block_dice),
    ]
    if bid.stance_dice:
        stance = FIGHT_STANCES[fighter.stands.stance]
        edges.append(Adjustment(STANCE, f"{stance.name} stance", stance.dice))
        fighter.set(stance_vied=True)
    if shield := shield_in_hand(fighter.facts):
        dice = sum(each.dice for each in edges)
        lost = dice - positioning_left(shield.row(), dice)
        edges.append(Adjustment(BULK, shield.row().name, -lost))
    turn = scene.draft(bid.roll, SPEED, bid.at)
    setup = unless_empty(lambda: turn.setup([*edges, *on_any_test(bout, fighter)]))
    return Hand(fighter, placed(scene, turn, setup, Part.POSITION) if setup else None)
