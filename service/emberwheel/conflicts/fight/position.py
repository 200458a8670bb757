"""Between two exchanges of a Fight: vying for position, and disengaging."""

from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Flag
from emberwheel.conflicts.course import ConflictRequest
from emberwheel.conflicts.earning import hold_tests
from emberwheel.conflicts.fight.bonuses import STANCE
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.ending import outcome_of
from emberwheel.conflicts.fight.exchange import (
    HESITATION_POSITION,
    can_position,
    concede_to_hesitation,
    is_rooted,
)
from emberwheel.conflicts.fight.gathering import gather_fight, gather_roll
from emberwheel.conflicts.fight.options import FightResult, intents_of
from emberwheel.conflicts.fight.permitting import PURSUIT
from emberwheel.conflicts.fight.rows import FightStance
from emberwheel.conflicts.fight.state import FightIntent
from emberwheel.conflicts.fight.vying import POSITION, SPEED, Bid, contend, test_position
from emberwheel.conflicts.sides import by_side, rolling_order
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.scene import Scene
from emberwheel.sheets.sheet import MOST_SHEETS
from emberwheel.tables.rulebook import Rule

DISENGAGE = Rule("fight.disengage")


class FightIntentRequest(Roll):
    """What one fighter does between exchanges. The options of a roll are for the Speed test."""

    intent: FightIntent | None = None
    """Defaults to vying, or for someone who runs screaming, to disengaging."""
    stance_dice: Flag = False
    """Moves the stance's dice from the coming exchange's actions to this test."""
    pursues: Flag = False
    """Follows a foe who disengages. Otherwise that foe gets away, and the Fight ends."""


class FightPositionRequest(ConflictRequest, RollingRequest):
    intents: Annotated[tuple[FightIntentRequest, ...], Field(max_length=MOST_SHEETS)] = ()
    """What each fighter does, in the order that they roll. One left out takes the defaults."""


_Intents = dict[Combatant, tuple[FightIntentRequest, str]]


def _intents(request: FightPositionRequest, bout: Bout) -> _Intents:
    places = by_side(request.state, [each.who for each in request.intents], "/intents")
    intents: _Intents = {
        bout.fighter(who): (FightIntentRequest(who=who), "/intents")
        for who in rolling_order(request.state, places)
    }
    for who, index in places.items():
        intents[bout.fighter(who)] = request.intents[index], f"/intents/{index}"
    return intents


def _gather(request: FightPositionRequest, gathering: Gathering) -> None:
    bout = gather_fight(request.state, gathering)
    if not can_position(bout):
        detail = (
            "Position is tested once between exchanges, and by nobody in a lock: "
            "play the next volley."
        )
        raise POSITION.refusal(detail, "/state")
    for fighter, (asked, at) in _intents(request, bout).items():
        asked.check_is_of(SPEED, at)
        pursues = asked.pursues and fighter.stands.hesitating
        if pursues or asked.intent not in (None, *intents_of(fighter)):
            detail = f"{fighter.name} hesitates, and has no choice: drop intent and pursues."
            raise HESITATION_POSITION.refusal(detail, at)
        if asked.stance_dice and fighter.stands.stance is FightStance.NEUTRAL:
            detail = "The neutral stance has no dice: drop stance_dice."
            raise STANCE.refusal(detail, f"{at}/stance_dice")
        gather_roll(gathering, bout, asked, SPEED, at)


@moment(_gather, Part.POSITION)
def position_fighters(request: FightPositionRequest, scene: Scene) -> FightResult:
    """Vie for position or disengage, between two exchanges of a Fight.

    If this is skipped the advantage stays. It cannot be skipped while someone runs or is pursued.
    """
    bout, told = Bout.in_scene(request.state, scene), list[str]()
    hold_tests(scene)
    outcome = outcome_of(bout, scene.working, told)
    if outcome is None:
        away = _position(scene, bout, _intents(request, bout), told)
        outcome = outcome_of(bout, scene.working, told, away)
    return FightResult.leaving(scene, bout.as_state(outcome), ". ".join(told), lead=bout.lead)


def _position(scene: Scene, bout: Bout, intents: _Intents, told: list[str]) -> list[Combatant]:
    """Gives those who get away."""
    engaging = bout.apart
    bids = [Bid(each, asked, at, asked.stance_dice) for each, (asked, at) in intents.items()]
    leaving = [
        fighter
        for fighter, (asked, _) in intents.items()
        if (asked.intent or intents_of(fighter)[0]) is FightIntent.DISENGAGE
    ]
    for fighter in bout.fighters:
        fighter.set(positioned=True, apart=False)
    if leaving:
        away = _disengage(scene, bout, bids, leaving, engaging, told)
        if len(away) == 1 and intents[pursuer := bout.foe_of(away[0])][0].pursues:
            bout.give(None)
            away.pop().set(apart=True)
            told.append(f"{pursuer.name} pursues, and is out of reach for an exchange")
            scene.working.append(PURSUIT.step(told[-1], "state"))
        elif away:
            scene.working.append(PURSUIT.step("Nobody pursues", "outcome"))
        return away
    if any(map(is_rooted, bout.fighters)):
        concede_to_hesitation(bout, scene.working)
        told.append("Someone hesitates, so there is no test of position")
    else:
        told.append(contend(scene, bout, bids, engaging))
    return []


def _disengage(
    scene: Scene,
    bout: Bout,
    bids: list[Bid],
    leaving: list[Combatant],
    engaging: bool,
    told: list[str],
) -> list[Combatant]:
    foe = bout.foe_of(leaving[0])
    unopposed = foe in leaving or is_rooted(foe)
    gone = unopposed or test_position(scene, bout, bids, engaging) is leaving[0]
    told += [roll.summary for roll in scene.rolls]
    for fighter in leaving:
        fighter.set(stance=FightStance.NEUTRAL)
        told.append(f"{fighter.name} {'disengages' if gone else 'fails to disengage'}")
        scene.working.append(DISENGAGE.step(told[-1], "state"))
    if not gone:
        bout.give(foe, foe.stands.closed)
        told.append(f"{foe.name} holds the advantage")
    return leaving if gone else []
