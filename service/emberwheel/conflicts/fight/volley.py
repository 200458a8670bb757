"""One volley of a Fight."""

from typing import Annotated

from pydantic import Field

from emberwheel.base.errors import EmberwheelError, Unreadable
from emberwheel.base.models import Step
from emberwheel.base.text import one_line
from emberwheel.conflicts.course import next_volley
from emberwheel.conflicts.earning import hold_tests
from emberwheel.conflicts.fight.asking import (
    FightActionRequest,
    FightPreferences,
    Order,
    check_fields,
)
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.effects.fallout import Fallout
from emberwheel.conflicts.fight.effects.harm import FightHit
from emberwheel.conflicts.fight.ending import outcome_of
from emberwheel.conflicts.fight.exchange import close_volley, must_position, open_volley
from emberwheel.conflicts.fight.gathering import gather_fight, gather_harm, gather_script
from emberwheel.conflicts.fight.moves import SEALED
from emberwheel.conflicts.fight.options import FightResult
from emberwheel.conflicts.fight.pair import FightMove, play_pair
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction
from emberwheel.conflicts.fight.scripting import Script, check_orders, is_forbidden
from emberwheel.conflicts.fight.state import Hesitation
from emberwheel.conflicts.fight.vying import POSITION
from emberwheel.conflicts.seals import MOST_IN_VOLLEY, VolleyRequest, open_seals
from emberwheel.conflicts.sides import by_side, rolling_order, side_of
from emberwheel.play.core.asking import Part
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.scene import Scene
from emberwheel.rules.society.steel import adjustments_for
from emberwheel.sheets.sheet import MOST_SHEETS
from emberwheel.tables.rulebook import Rule

FORFEIT = Rule("fight.forfeit")


class FightVolleyRequest(VolleyRequest):
    actions: Annotated[tuple[FightActionRequest, ...], Field(max_length=2 * MOST_IN_VOLLEY)]
    """Each fighter's actions, in order. A task is listed once for each action that it costs.
    Whoever is named first rolls first."""
    preferences: Annotated[tuple[FightPreferences, ...], Field(max_length=MOST_SHEETS)] = ()
    """What each fighter chooses if they are hit or shaken."""


class FightVolleyResult(FightResult):
    actions: list[FightMove]
    """What each fighter did, pair by pair, as far as the Fight lasted."""
    hits: list[FightHit]
    """Each blow, shot and spell that hit."""


def _orders(
    request: FightVolleyRequest, bout: Bout, sealed: set[str]
) -> dict[Combatant, list[Order]]:
    """Each fighter's orders, with the one who rolls first before the other."""
    orders: dict[str, list[Order]] = {}
    for index, asked in enumerate(request.actions):
        at = f"/actions/{index}"
        who = side_of(request.state, asked.who, f"{at}/who").who
        try:
            order = Order(
                FightAction(FIGHT_ACTIONS.lookup(asked.action, f"{at}/action").key), asked, at
            )
        except Unreadable:
            if who not in sealed:
                raise
            order = Order(None, asked, at)
        check_fields(order)
        orders.setdefault(who, []).append(order)
    return {bout.fighter(who): orders.get(who, []) for who in rolling_order(request.state, orders)}


def _preferences(request: FightVolleyRequest) -> dict[str, FightPreferences]:
    places = by_side(request.state, [each.who for each in request.preferences], "/preferences")
    for index in places.values():
        try:
            adjustments_for(request.preferences[index].conditions)
        except EmberwheelError as refusal:
            raise refusal.within(f"/preferences/{index}") from None
    return {who: request.preferences[index] for who, index in places.items()}


def _gather(request: FightVolleyRequest, gathering: Gathering) -> None:
    bout = gather_fight(request.state, gathering)
    if must_position(bout):
        detail = "Someone runs or is pursued: send the state to conflicts/fight/position first."
        raise POSITION.refusal(detail, "/state")
    orders = _orders(request, bout, open_seals(request, request.actions))
    chosen = _preferences(request)
    for fighter, own in orders.items():
        gather_script(gathering, bout, fighter, own)
        if orders[bout.foe_of(fighter)] and not fighter.facts.dead:
            will_run = (
                fighter.who in chosen and chosen[fighter.who].hesitation is Hesitation.RUN_SCREAMING
            )
            gather_harm(gathering.person(fighter.who), will_run or fighter.stands.running)


@moment(_gather, Part.ACTION, Part.DEFENSE, Part.ATTACK, Part.TAX, Part.ARMOR, Part.STEEL)
def play_fight_volley(request: FightVolleyRequest, scene: Scene) -> FightVolleyResult:
    """Play one volley of a Fight: each pair of actions, with its armor, wounds and Steel."""
    bout, told = Bout.in_scene(request.state, scene), list[str]()
    sealed, chosen = open_seals(request, request.actions), _preferences(request)
    hold_tests(scene)
    open_volley(bout)
    # Other play may have felled a fighter since the last volley.
    outcome = outcome_of(bout, scene.working, told)
    scripts = [Script(bout, each, own) for each, own in _orders(request, bout, sealed).items()]
    if outcome is None:
        for script in scripts:
            _check_script(script, script.fighter.who in sealed, scene.working)

    actions: list[FightMove] = []
    hits: list[FightHit] = []
    played: dict[Combatant, set[str]] = {each: set() for each in bout.fighters}
    for place in range(max(script.length for script in scripts)):
        if outcome:
            break
        moves = [script.move_in_play(place) for script in scripts]
        if not any(move.order or move.played for move in moves):
            continue
        for move in moves:
            if move.played:
                played[move.fighter].add(move.played)
            if move.fighter.who in sealed and is_forbidden(move, place):
                text = f"{move.fighter.name}'s action was sealed, so it is not refused"
                scene.working.append(SEALED.step(text, "actions"))
        fallout = Fallout(scene, bout, chosen)
        new_actions, new_hits = play_pair(fallout, moves, place)
        actions += new_actions
        hits += new_hits
        told += fallout.told
        outcome = outcome_of(bout, scene.working, told)

    close_volley(bout, scripts, played, scene.working)
    state = next_volley(bout.as_state(outcome), request.seals)
    summary = one_line(". ".join(told)) or "Neither fighter acts"
    return FightVolleyResult.leaving(
        scene, state, summary, lead=bout.lead, actions=actions, hits=hits
    )


def _check_script(script: Script, sealed: bool, working: list[Step]) -> None:
    check_orders(script.bout, script.fighter.who, script.orders, sealed)
    if len(script.orders) < min(script.room.least, script.left):
        text = f"{script.fighter.name} scripts fewer actions than are due"
        working.append(FORFEIT.step(text, "actions"))
