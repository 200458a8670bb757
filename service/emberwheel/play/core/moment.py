"""A moment of play, whole: from sheets to facts, through the rules, and back to sheets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from emberwheel.dice.sources import Dice, GivenDice
from emberwheel.play.core.asking import Part, PlayRequest, RollingRequest
from emberwheel.play.core.gathering import Gathered, Gathering
from emberwheel.play.core.pledges import Pledges
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.characters.skills import BUILT_IN, SkillList
from emberwheel.sheets.opening import open_sheets, with_derived
from emberwheel.sheets.sheet import REVISIONS, Facts, Sheet
from emberwheel.sheets.writing import rewrite

Q = TypeVar("Q", bound=PlayRequest)
R = TypeVar("R", bound=PlayResult)


class Opening(NamedTuple):
    """Everything that is settled before any die falls."""

    sheets: Sequence[Sheet]
    """Filled in. There are none in a replay."""
    facts: Sequence[Gathered]
    pledges: Pledges


@dataclass(frozen=True)
class Played(Generic[R]):
    result: R
    """Without its sheets."""
    facts: list[Gathered]
    """As the moment left them."""


class Moment(Generic[Q, R]):
    """Called like a rule, with a request and dice. Receipts use its steps one by one."""

    def __init__(
        self,
        gather: Callable[[Q, Gathering], object],
        play: Callable[[Q, Scene], R],
        parts: Sequence[Part],
    ) -> None:
        self.gather, self.play, self._parts = gather, play, parts
        self.__doc__ = play.__doc__

    def __call__(self, request: Q, dice: Dice | None = None, skills: SkillList = BUILT_IN) -> R:
        return self.perform(request, self.open(request, skills), dice or GivenDice(()))

    def open(self, request: Q, skills: SkillList) -> Opening:
        sheets = open_sheets(request.sheets, skills)
        gathering = Gathering(sheets, skills)
        self.gather(request, gathering)
        return Opening(sheets, gathering.facts(), gathering.pledges)

    def reopen(self, request: Q, facts: Sequence[Gathered]) -> Opening:
        """The opening for a receipt's facts, and a request that may name further spends."""
        gathering = Gathering(facts, BUILT_IN)
        self.gather(request, gathering)
        return Opening((), facts, gathering.pledges)

    def act(self, request: Q, opening: Opening, dice: Dice) -> Played[R]:
        scene = Scene(opening.facts, opening.pledges, dice)
        if isinstance(request, RollingRequest):
            scene.spending.read(request, self._parts)
        result = self.play(request, scene)
        return Played(result, [person.facts for person in scene.people.values()])

    def perform(self, request: Q, opening: Opening, dice: Dice) -> R:
        played = self.act(request, opening, dice)
        return with_sheets(played.result, opening.sheets, opening.facts, played.facts)


def moment(
    gather: Callable[[Q, Gathering], object], *parts: Part
) -> Callable[[Callable[[Q, Scene], R]], Moment[Q, R]]:
    """Declares a moment, with what it needs of the sheets and the parts that its rolls may play."""
    return lambda play: Moment(gather, play, parts)


def next_revision(facts: Facts) -> int:
    return (facts.revision + 1) % REVISIONS


def with_sheets(
    result: R, sheets: Sequence[Sheet], before: Sequence[Facts], after: Sequence[Facts]
) -> R:
    """The result with every sheet, of which those involved move on by one revision."""
    changes = {old.who: (old, new) for old, new in zip(before, after, strict=True)}
    written = []
    for index, sheet in enumerate(sheets):
        if sheet.who in changes:
            sheet = rewrite(sheet, *changes[sheet.who], f"/sheets/{index}")
            sheet = sheet.model_copy(update={"revision": next_revision(sheet)})
        written.append(with_derived(sheet))
    return result.holding(written)
