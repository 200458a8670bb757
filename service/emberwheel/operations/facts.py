"""A moment of play as receipts and tickets hold it: its request, with facts in place of sheets."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, create_model

from emberwheel.base.budget import Budget
from emberwheel.base.validation import validate
from emberwheel.dice.sources import Dice
from emberwheel.operations.applying import finish, read_request, without_defaults
from emberwheel.operations.operation import Operation
from emberwheel.play.core.gathering import Gathered
from emberwheel.play.core.moment import Played

_WORK_PER_PERSON = 200


class Replayed(NamedTuple):
    request: BaseModel
    facts: list[Gathered]
    played: Played[Any]


def with_facts(request: BaseModel, facts: Sequence[Gathered]) -> dict[str, Any]:
    stated = without_defaults(request, exclude={"sheets"})
    return {**stated, "facts": [without_defaults(each) for each in facts]}


@cache
def _stated_model(operation: Operation) -> type[BaseModel]:
    name = f"{operation.request.__name__}Facts"
    return create_model(name, __base__=operation.request, facts=list[Gathered])


def as_stated(operation: Operation, replayed: Replayed) -> BaseModel:
    """The request with its facts, so that a reader can tell the caller's words by their types."""
    # Both parts are valid already, and a validator for each moment would take megabytes.
    fields = {**replayed.request.__dict__, "facts": replayed.facts}
    return _stated_model(operation).model_construct(**fields)


def replay_moment(
    operation: Operation, stated: dict[str, Any], dice: Dice, budget: Budget
) -> Replayed:
    assert operation.moment
    asked = {name: value for name, value in stated.items() if name != "facts"}
    request = read_request(operation, {**asked, "sheets": []}, budget)
    facts = [validate(Gathered, each) for each in stated["facts"]]
    budget.charge(len(facts) * _WORK_PER_PERSON)
    played = operation.moment.act(request, operation.moment.reopen(request, facts), dice)
    finish(played.result, dice, budget)
    return Replayed(request, facts, played)
