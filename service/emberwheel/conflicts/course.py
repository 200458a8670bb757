"""The course that every conflict takes: a state comes in, is played on, and goes out."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from emberwheel.base.errors import ConflictingFields, NotOnSheet
from emberwheel.base.text import key_of, one_line, quote
from emberwheel.conflicts.earning import add_earned, gather_earned, log_earned
from emberwheel.conflicts.state import (
    MOST_EXCHANGES,
    VOLLEYS,
    ConflictKind,
    ConflictOutcome,
    ConflictSide,
    ConflictState,
    Overrides,
    Seal,
    SentState,
    SideOptions,
)
from emberwheel.play.core.asking import PlayRequest, Roll
from emberwheel.play.core.gathering import WHO_HELPS, Gathering, Reader
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.sheets.sheet import Sheet
from emberwheel.tables.rulebook import RULES, Rule
from emberwheel.tables.table import Standing

ENDED = Rule("conflict.ended")
TWO_SIDES = Rule("conflict.two_sides")

SIDES = 2
_RULINGS = frozenset(row.key for row in RULES if row.standing is Standing.RULING)


class ConflictRequest(PlayRequest):
    """What every call after a conflict's first takes."""

    state: SentState
    """The conflict's state, as it was last returned."""


class RuledResult(PlayResult):
    """A result that says where it rests on our own reading."""

    rulings: list[str]
    """The ids of the rulings that its working cites: rules that no source settles."""

    @classmethod
    def of(cls, scene: Scene, summary: str, **more: Any) -> Self:
        core = scene.close(summary)
        cited = dict.fromkeys([step.rule for step in core.working])
        return cls.extending(core, rulings=[id for id in cited if id in _RULINGS], **more)


class ConflictResult(RuledResult):
    """What every call in a conflict answers."""

    state: ConflictState
    """The conflict as it now stands. Store it in place of the old."""
    outcome: ConflictOutcome | None
    """How the conflict ended. Null until then."""

    @classmethod
    def leaving(cls, scene: Scene, state: ConflictState, summary: str, **more: Any) -> Self:
        """Keeps the scene's tests in the state, or logs them all if the state has an outcome."""
        earned = add_earned(state.earned, scene)
        if state.outcome:
            log_earned(earned, scene)
            state = state.model_copy(update={"earned": (), "sealed": ()})
        else:
            state = state.model_copy(update={"earned": earned})
        return cls.of(scene, summary, state=state, outcome=state.outcome, **more)

    def options(self, sheets: Sequence[Sheet]) -> Sequence[SideOptions]:
        """What each side may do next, read from its whole sheet. Each kind has its own."""
        return ()

    def holding(self, sheets: list[Sheet]) -> Self:
        options = () if self.outcome else tuple(self.options(sheets))
        state = self.state.model_copy(update={"options": options})
        return self.model_copy(update={"sheets": sheets, "state": state})


def check_state(state: ConflictState, kind: ConflictKind) -> None:
    """Refuses a state that has ended, is of another kind, or contradicts itself."""
    if state.kind is not kind:
        detail = f"This is the state of a {state.kind}: send it to conflicts/{state.kind}/."
        raise ConflictingFields(detail, "/state/kind")
    if state.outcome:
        raise ENDED.refusal("This conflict has ended: begin another.", "/state/outcome")
    check_sides([side.who for side in state.sides], "/state/sides")
    if state.advantage is not None:
        side_of(state, state.advantage, "/state/advantage")
    if state.sealed and state.volley == 1:
        detail = "No seal outlasts its exchange: send the state as it was returned."
        raise ConflictingFields(detail, "/state/sealed")
    by_side(state, [seal.who for seal in state.sealed], "/state/sealed")


def check_sides(whos: Sequence[str], at: str) -> None:
    if len(whos) != SIDES:
        raise TWO_SIDES.refusal("A conflict has two sides: name just two.", at)
    if key_of(whos[0]) == key_of(whos[1]):
        raise ConflictingFields("Name two different characters.", f"{at}/1/who")


def check_helpers(sides: Sequence[str], rolls: Sequence[tuple[Roll, str]]) -> None:
    """Nobody acts for both sides at once. Each roll comes with its place in the request."""
    taken = {*map(key_of, sides)}
    for roll, at in rolls:
        for index, helper in enumerate(roll.helpers):
            if key_of(helper.who) in taken:
                detail = f"{quote(helper.who)} already acts for a side: name another helper."
                raise WHO_HELPS.refusal(detail, f"{at}/helpers/{index}/who")
        taken.update(key_of(helper.who) for helper in roll.helpers)


def gather_state(state: ConflictState, kind: ConflictKind, gathering: Gathering) -> list[Reader]:
    """Checks a state, and involves its sides and all whose tests its end would log."""
    check_state(state, kind)
    readers = [
        gathering.person(side.who, f"/state/sides/{index}/who")
        for index, side in enumerate(state.sides)
    ]
    gather_earned(state.earned, gathering)
    return readers


def side_of(state: ConflictState, who: str, pointer: str) -> ConflictSide:
    key = key_of(who)
    for side in state.sides:
        if key_of(side.who) == key:
            return side
    ids = [one_line(side.who) for side in state.sides]
    detail = f"{quote(who)} is no side of this conflict: name {' or '.join(ids)}."
    raise NotOnSheet(detail, pointer, suggestions=ids)


def by_side(state: ConflictState, whos: Sequence[str], at: str) -> dict[str, int]:
    """Where each side has its entry, in a list that takes one at most from each."""
    places: dict[str, int] = {}
    for index, who in enumerate(whos):
        side = side_of(state, who, f"{at}/{index}/who")
        if places.setdefault(side.who, index) != index:
            detail = f"{quote(side.who)} is listed twice: drop the repeat."
            raise ConflictingFields(detail, f"{at}/{index}/who")
    return places


def rolling_order(state: ConflictState, named: Iterable[str]) -> list[str]:
    """The sides as a request first names them, or as the state has them if it leaves one out."""
    given = [*dict.fromkeys(named)]
    return given if len(given) == len(state.sides) else [side.who for side in state.sides]


def next_volley(state: ConflictState, seals: Sequence[Seal]) -> ConflictState:
    """The state once its volley is played. Seals end with their exchange."""
    if state.volley < VOLLEYS:
        return state.model_copy(update={"volley": state.volley + 1, "sealed": seals})
    exchange = min(state.exchange + 1, MOST_EXCHANGES)
    return state.model_copy(update={"exchange": exchange, "volley": 1, "sealed": ()})


def ruled_number(rule: Rule, name: str, overrides: Overrides) -> int:
    """One of a ruling's numbers, or the override of the same name."""
    own: int | None = getattr(overrides, name)
    return rule[name] if own is None else own
