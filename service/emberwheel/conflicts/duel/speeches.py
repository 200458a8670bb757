"""Reads a volley's actions: which are played, which are replaced, and what each will roll."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Obstacle, Whole
from emberwheel.base.models import Step
from emberwheel.base.text import key_of, quote
from emberwheel.conflicts.duel.rows import DUEL_ACTIONS, DuelActionRow
from emberwheel.conflicts.duel.speakers import WILL, Speaker, is_down
from emberwheel.conflicts.seals import MOST_IN_VOLLEY, ActionKey, VolleyRequest, open_seals
from emberwheel.conflicts.sides import rolling_order, side_of
from emberwheel.conflicts.state import ConflictSide, ConflictState
from emberwheel.play.core.asking import Roll
from emberwheel.sheets.reading import name_of
from emberwheel.sheets.sheet import Facts
from emberwheel.tables.rulebook import Rule

ONE_ACTION = Rule("duel.actions")
AVOID_BY_WILL = Rule("duel.avoid")
DISMISS = Rule("duel.dismiss")
LOST_VOLLEY = Rule("duel.hesitate")
SEALED = Rule("conflict.sealed")

_NOTHING = DUEL_ACTIONS["hesitate"]


class DuelAction(Roll):
    """One side's action. Without `ability`, it rolls the best that the action allows."""

    action: ActionKey
    """`avoid`, `dismiss`, `feint`, `incite`, `obfuscate`, `point`, `rebuttal`, `special` or
    `hesitate`."""
    attack: Annotated[int, Whole(0, 999)] | None = None
    """For a Rebuttal, the dice that attack; the rest defend. Defaults to half, rounded down."""
    obstacle: Obstacle | None = None
    """For a special action that names an `ability`, its obstacle. Without one it is graduated."""


class DuelVolleyRequest(VolleyRequest):
    actions: Annotated[tuple[DuelAction, ...], Field(max_length=2 * MOST_IN_VOLLEY)]
    """One for each side, in the order that they roll. A side that must hesitate may be left out."""


class Speech(NamedTuple):
    """What one side does in a volley."""

    side: ConflictSide
    row: DuelActionRow
    scripted: str | None
    """The action that was sent."""
    roll: DuelAction | None = None
    """With its ability settled. None if the action has nothing to roll."""
    at: str = ""
    notes: Sequence[Step] = ()
    chosen_from: Sequence[str] = ()
    """The abilities that were weighed, if the request named none."""


def check_duel(state: ConflictState) -> None:
    for index, side in enumerate(state.sides):
        if side.body is None or side.body < 1 or not side.start or side.fighter:
            detail = (
                "Each side of a duel under way has a body and a start above 0, and no fighter: "
                "send the state as it was returned."
            )
            raise ConflictingFields(detail, f"/state/sides/{index}")
    if state.advantage is not None:
        raise ConflictingFields("Only a Fight has an advantage: drop it.", "/state/advantage")


def read_speeches(request: DuelVolleyRequest, facts_of: Callable[[str], Facts]) -> list[Speech]:
    """Both sides' speeches, in the order that they roll."""
    state, sealed = request.state, open_seals(request, request.actions)
    speeches: dict[str, Speech] = {}
    for index, action in enumerate(request.actions):
        at = f"/actions/{index}"
        side = side_of(state, action.who, f"{at}/who")
        if side.who not in speeches:
            speeches[side.who] = _speech(side, facts_of(side.who), action, at, side.who in sealed)
        elif side.who in sealed:
            note = SEALED.step(f"A second action, {quote(action.action)}, is dropped", "actions")
            first = speeches[side.who]
            speeches[side.who] = first._replace(notes=[*first.notes, note])
        else:
            raise ONE_ACTION.refusal("A side takes one action in a volley: drop this one.", at)
    order = rolling_order(state, speeches)
    for side in state.sides:
        if side.who in speeches:
            continue
        if not (side.hesitates or side.who in sealed):
            raise ONE_ACTION.refusal(f"{quote(side.who)} has no action: send one.", "/actions")
        speeches[side.who] = _silenced(side, facts_of(side.who), None)
    return [speeches[who] for who in order]


def _speech(side: ConflictSide, facts: Facts, sent: DuelAction, at: str, sealed: bool) -> Speech:
    key = key_of(sent.action)
    if sealed and key not in DUEL_ACTIONS.rows:
        return _silenced(side, facts, key)
    row = DUEL_ACTIONS.lookup(sent.action, f"{at}/action")
    if side.hesitates:
        return _silenced(side, facts, row.key)
    _check_fields(sent, row, at)
    if row is _NOTHING:
        return Speech(side, row, row.key)
    notes = []
    if row.key == "avoid" and sent.ability and key_of(sent.ability) != key_of(WILL):
        notes.append(AVOID_BY_WILL.step(f"Avoid rolls Will, not {quote(sent.ability)}", "rolls"))
        sent = sent.model_copy(update={"ability": None})
    weighed = () if sent.ability else row.abilities
    if sealed and not _can_speak(side, facts, row, weighed):
        return _silenced(side, facts, row.key)._replace(chosen_from=weighed)
    if weighed:
        if (best := Speaker(facts).best(weighed)) is None:
            detail = f"{name_of(facts)} has no dice to {row.key} with: choose another action."
            raise ONE_ACTION.refusal(detail, f"{at}/action")
        sent = sent.model_copy(update={"ability": best.name})
    elif row.abilities and key_of(sent.ability or "") not in map(key_of, row.abilities):
        detail = f"{row.name} is not made with that: roll one of {', '.join(row.abilities)}."
        raise ONE_ACTION.refusal(detail, f"{at}/ability")
    rolls = sent.ability is not None or sent.obstacle is not None
    return Speech(side, row, row.key, sent if rolls else None, at, notes, weighed)


def _can_speak(
    side: ConflictSide, facts: Facts, row: DuelActionRow, weighed: Sequence[str]
) -> bool:
    bonus = row.dice + side.next_dice + side.waiting_dice
    return not is_down(facts) and (not weighed or Speaker(facts).can_roll(weighed, bonus))


def _check_fields(sent: DuelAction, row: DuelActionRow, at: str) -> None:
    if sent.attack is not None and row.key != "rebuttal":
        raise ConflictingFields("Only a Rebuttal is split: drop attack.", f"{at}/attack")
    if sent.obstacle is not None and row.key != "special":
        detail = "Only a special action has its own obstacle: use disadvantage, or drop it."
        raise ConflictingFields(detail, f"{at}/obstacle")


def _silenced(side: ConflictSide, facts: Facts, scripted: str | None) -> Speech:
    if side.hesitates:
        note = LOST_VOLLEY.step(f"{name_of(facts)} has lost this volley, and hesitates", "actions")
    else:
        text = f"{name_of(facts)} sealed nothing that can be played, and hesitates"
        note = SEALED.step(text, "actions")
    return Speech(side, _NOTHING, scripted, notes=[note])
