"""A moment of play as receipts and tickets hold it: its request, with facts in place of sheets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from emberwheel.base.budget import Budget
from emberwheel.base.validation import validate
from emberwheel.dice.sources import Dice
from emberwheel.operations.applying import finish, read_request, without_defaults
from emberwheel.operations.operation import Operation
from emberwheel.play.core.gathering import Gathered
from emberwheel.play.core.moment import Played


class Replayed(NamedTuple):
    request: BaseModel
    facts: list[Gathered]
    played: Played[Any]


def with_facts(request: BaseModel, facts: Sequence[Gathered]) -> dict[str, Any]:
    stated = without_defaults(request, exclude={"sheets"})
    return {**stated, "facts": [without_defaults(each) for each in facts]}


def replay_moment(
    operation: Operation, stated: dict[str, Any], dice: Dice, budget: Budget
) -> Replayed:
    assert operation.moment
    asked = {name: value for name, value in stated.items() if name != "facts"}
    request = read_request(operation, {**asked, "sheets": []}, budget)
    facts = [validate(Gathered, each) for each in stated["facts"]]
    played = operation.moment.act(request, operation.moment.reopen(request, facts), dice)
    finish(played.result, dice, budget)
    return Replayed(request, facts, played)
