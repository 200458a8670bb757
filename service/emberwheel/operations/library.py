"""Any rule by its operation's name, with no server and no keys."""

import secrets
from collections.abc import Sequence
from typing import Any

from emberwheel.base.budget import Budget
from emberwheel.base.errors import ConflictingFields, NotFound
from emberwheel.base.validation import validate
from emberwheel.dice.sources import Dice, GivenDice, SeededDice
from emberwheel.operations.auditing import DiceFields
from emberwheel.operations.call import apply_rule
from emberwheel.operations.operation import Needs
from emberwheel.operations.registry import OPERATIONS


def resolve(
    operation: str, request: Any, *, seed: str | None = None, faces: Sequence[int] | None = None
) -> dict[str, Any]:
    """What the service would answer, as JSON values, without `audit`.

    With neither `seed` nor `faces`, the dice are random. Raises an `EmberwheelError` to refuse.

    >>> resolve("tests", {"ability": "B4", "obstacle": 2}, faces=[4, 5, 1, 3])["passed"]
    True
    """
    entry = OPERATIONS.find(operation)
    if entry.needs is Needs.CALL:
        raise NotFound(f"{operation} is not a rule of the game: ask a server for it.")
    if seed is not None and faces is not None:
        raise ConflictingFields("The dice have one source: give seed or faces.", "/faces")
    given = validate(DiceFields, {"seed": seed, "faces": faces})
    if not entry.rolls and (given.seed or given.faces):
        raise ConflictingFields(f"{operation} rolls no dice: drop seed and faces.")
    budget = Budget()
    dice: Dice | None = None
    if entry.rolls and given.faces is not None:
        dice = GivenDice(given.faces, budget)
    elif entry.rolls:
        dice = SeededDice(seed or secrets.token_hex(), budget)
    result = apply_rule(entry, validate(entry.rule_request, request), dice, budget)
    return result.model_dump(mode="json")
