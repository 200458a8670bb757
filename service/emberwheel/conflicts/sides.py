"""Matches the people that a request names to the two sides of a conflict."""

from collections.abc import Iterable, Sequence

from emberwheel.base.errors import ConflictingFields, NotOnSheet
from emberwheel.base.text import key_of, one_line, quote
from emberwheel.conflicts.state import ConflictSide, ConflictState
from emberwheel.play.core.asking import Roll
from emberwheel.play.core.gathering import WHO_HELPS
from emberwheel.tables.rulebook import Rule

TWO_SIDES = Rule("conflict.two_sides")

SIDES = 2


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
