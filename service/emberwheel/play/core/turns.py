"""A roll that is about to be made: its id, its spends, its dice and its test."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from emberwheel.base.errors import EmberwheelError
from emberwheel.base.text import one_line
from emberwheel.dice.pool import Spend
from emberwheel.dice.sources import Dice
from emberwheel.play.core.asking import Part
from emberwheel.play.core.person import Person
from emberwheel.rules.testing.attempt import Attempt
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.sheets.hindrances import Purpose

_POOL = "pool"
_AID = re.compile(r"/forks/\d+|/helpers/\d+")
_FROM_THE_SHEET = re.compile(r"/(wounds|tax|kind|steel|circles|health|forte|sorcery)\b.*")


class Streams:
    """Gives each roll of a moment streams of its own.

    The first to draw keeps the names that the bare operations use, so one seed gives both the same
    dice. A later one draws its pool from its id, and anything else from `<id>.<name>`.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice, self._first = dice, ""

    def roll(self, id: str, stream: str, count: int) -> list[int]:
        self._first = self._first or id
        if id != self._first:
            own = stream.partition(".")[0] == _POOL
            stream = id + stream.removeprefix(_POOL) if own else f"{id}.{stream}"
        return self._dice.roll(stream, count)


class OwnDice(Dice):
    """What a rule is handed to roll one turn with."""

    def __init__(self, streams: Streams, id: str) -> None:
        super().__init__()
        self._streams, self._id = streams, id

    def _faces(self, stream: str, start: int, count: int) -> list[int]:
        return self._streams.roll(self._id, stream, count)


@dataclass(frozen=True, slots=True)
class Slot:
    """A place among a moment's rolls."""

    id: str
    person: Person
    name: str
    """Of what is rolled."""
    part: Part
    after: tuple[Spend, ...]
    dice: Dice
    purpose: Purpose | None
    """None for armor, which no call-on covers."""
    call_on: str | None
    """The name of the trait behind the call-on in `after`."""

    @property
    def title(self) -> str:
        return f"{self.person.name}'s {one_line(self.name)}"

    def turn(self, attempt: Attempt, at: str) -> "Turn":
        if attempt.after != self.after:
            attempt = attempt.model_copy(update={"after": self.after})
        place = self.id, self.person, self.name, self.part
        return Turn(*place, self.after, self.dice, self.purpose, self.call_on, attempt, at)


@dataclass(frozen=True, slots=True)
class Turn(Slot):
    """A slot with the test that the sheet gives it."""

    attempt: Attempt
    at: str
    """Where the request asks for it."""

    def setup(self, extras: Sequence[Adjustment] = ()) -> Setup:
        with self.pointing():
            return Setup(self.attempt, extras)

    @contextmanager
    def pointing(self) -> Iterator[None]:
        """Makes a rule's refusal point at the names that were sent, not the numbers behind them."""
        try:
            yield
        except EmberwheelError as refusal:
            raise refusal.repointed(self._in_request) from None

    def _in_request(self, pointer: str) -> str:
        if pointer == "/faces":
            return pointer
        if aid := _AID.match(pointer):
            pointer = aid[0] if "forks" in aid[0] else f"{aid[0]}/ability"
        elif _FROM_THE_SHEET.fullmatch(pointer):
            pointer = "/who"
        return self.at + pointer
