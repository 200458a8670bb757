"""What each side of a duel may do next, and what the rules say to a whole script."""

from collections.abc import Sequence

from emberwheel.base.models import shared
from emberwheel.base.text import quote
from emberwheel.conflicts.course import ConflictResult
from emberwheel.conflicts.duel.rows import DUEL_ACTIONS, DuelActionRow
from emberwheel.conflicts.duel.speakers import Speaker
from emberwheel.conflicts.duel.speeches import ACTIONS, DISMISS, HESITATE, check_duel
from emberwheel.conflicts.scripts import ScriptFinding, finding
from emberwheel.conflicts.seals import Script
from emberwheel.conflicts.state import (
    VOLLEYS,
    AllowedAction,
    ConflictSide,
    ConflictState,
    SideOptions,
)
from emberwheel.play.core.gathering import find_person
from emberwheel.sheets.fields import MOST_TALLIED, key_of
from emberwheel.sheets.sheet import Sheet

_allowed_action = shared(AllowedAction)
_ONLY_HESITATE = (AllowedAction(action="hesitate"),)


class DuelResult(ConflictResult):
    """What every call in a duel answers."""

    lead: int
    """The first side's body of argument, less the second's."""

    def options(self, sheets: Sequence[Sheet]) -> list[SideOptions]:
        left = VOLLEYS - self.state.volley + 1
        return [
            SideOptions(
                who=side.who,
                due=1,
                due_in_exchange=left,
                actions=_ONLY_HESITATE
                if side.hesitates
                else _allowed(find_person(sheets, side.who, ""), side),
            )
            for side in self.state.sides
        ]


def _allowed(sheet: Sheet, side: ConflictSide) -> tuple[AllowedAction, ...]:
    speaker = Speaker(sheet)
    if speaker.is_down:
        return _ONLY_HESITATE
    carried = side.next_dice + side.waiting_dice
    offered = (_offer(speaker, row, carried) for row in DUEL_ACTIONS)
    return tuple(filter(None, offered))


def _offer(speaker: Speaker, row: DuelActionRow, carried: int) -> AllowedAction | None:
    if not row.abilities:
        return _allowed_action(action=row.key)
    opened = speaker.opened(row.abilities)
    choices = opened or speaker.unopened(row.abilities)
    pools = {each.name: n for each in choices if (n := speaker.dice(each, row.dice + carried))}
    if not pools:
        return None
    return _allowed_action(
        action=row.key,
        abilities=tuple(pools),
        beginners_luck=not opened,
        dice=min(next(iter(pools.values())), MOST_TALLIED),
    )


def duel_findings(
    state: ConflictState, side: ConflictSide, sheet: Sheet, script: Script
) -> list[ScriptFinding]:
    check_duel(state)
    allowed = {each.action for each in _allowed(sheet, side)}
    findings, lost = [], side.hesitates
    for volley in range(state.volley - 1, VOLLEYS):
        actions = script[volley]
        if len(actions) > 1 or not (actions or lost):
            findings.append(finding(ACTIONS, "A volley takes one action: script just one.", volley))
        key = key_of(actions[0]) if actions else "hesitate"
        if key not in DUEL_ACTIONS.rows:
            choices = ", ".join(DUEL_ACTIONS.rows)
            detail = f"{quote(actions[0])} is no action of a duel: use one of {choices}."
            findings.append(finding(ACTIONS, detail, volley, 0))
        elif lost and key != "hesitate":
            rule = HESITATE if volley < state.volley else DISMISS
            detail = "This volley is lost to hesitation, so the action will be replaced."
            findings.append(finding(rule, detail, volley, 0, forbidden=False))
        elif key not in allowed:
            detail = f"{sheet.name} has no dice to {key} with: script another action."
            findings.append(finding(ACTIONS, detail, volley, 0))
        lost = key == "dismiss" and key in allowed and not lost
    return findings
