"""Every rule's id, standing and numbers. The working and the refusals both cite these."""

from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import model_validator

from emberwheel.base.errors import AgainstTheRules
from emberwheel.base.models import Model, Step
from emberwheel.base.text import one_line
from emberwheel.tables.folders import files_named
from emberwheel.tables.table import Row, Table


class RuleNumber(Model):
    name: str
    """What the rule calls it."""
    value: int
    """The number."""


class RuleRow(Row):
    """The rules that the working and the refusals cite, with the reason for each ruling."""

    text: str
    """The rule, in words."""
    reason: str | None = None
    """Why we ruled so. Every ruling has one."""
    numbers: list[RuleNumber]
    """The numbers that the rule uses, by name."""

    @model_validator(mode="before")
    @classmethod
    def _fill_in_numbers(cls, cells: dict[str, Any]) -> dict[str, Any]:
        numbers = cells.get("numbers", {})
        if not isinstance(numbers, dict):
            return cells  # A row that was served, and is being read back.
        listed = [{"name": name, "value": value} for name, value in numbers.items()]
        return {**cells, "text": cells["text"].format_map(numbers), "numbers": listed}


class _Rulebook(Table[RuleRow]):
    """Each subject keeps its own rules, in the `rules.toml` of its folder."""

    def sources(self) -> list[Traversable]:
        return [path for _, path in files_named("rules.toml")]


RULES = _Rulebook("rules", RuleRow)


class Rule:
    """A rule as the code uses it: `HELP["dice"]`, `HELP.step(...)`, `raise HELP.refusal(...)`."""

    def __init__(self, id: str) -> None:
        self.id = id
        self._numbers = {number.name: number.value for number in RULES[id].numbers}

    def __getitem__(self, name: str) -> int:
        return self._numbers[name]

    def step(self, text: str, affects: str, value: int | None = None) -> Step:
        return _step(self.id, text, affects, value)

    def refusal(self, detail: str, pointer: str) -> AgainstTheRules:
        return AgainstTheRules(one_line(detail), pointer, rule=self.id)


@lru_cache(maxsize=1024)
def _step(rule: str, text: str, affects: str, value: int | None) -> Step:
    """Steps are immutable and recur, so results share them."""
    return Step(rule=rule, text=one_line(text), affects=affects, value=value)
