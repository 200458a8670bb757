"""What becomes of a failed casting."""

from typing import Annotated

from pydantic import Field

from emberwheel.base.errors import Unreadable
from emberwheel.base.fields import Key
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.base.text import fold, one_line, plural, quote, spoken
from emberwheel.dice.sources import Dice
from emberwheel.rules.sorcery.rows import FAILED_CASTING, SUMMONINGS, WHEEL_OF_MAGIC
from emberwheel.tables.rulebook import Rule

MISHAP = Rule("spell.mishap")
SUMMONING = Rule("spell.summoning")
GARBLED = Rule("spell.garbled")
WHEEL = Rule("spell.wheel")

Ring = Annotated[tuple[Key, ...], Field(min_length=2, max_length=20)]


class MishapKind(Choice):
    UNWANTED_SUMMONING = "unwanted_summoning"
    GARBLED_TRANSMISSION = "garbled_transmission"
    HARMLESS_DISSIPATION = "harmless_dissipation"


class Direction(Choice):
    CLOCKWISE = "clockwise"
    COUNTER_CLOCKWISE = "counter_clockwise"


class Facets(Model):
    """Where a spell stands on each ring of the Wheel of Magic."""

    element: Key
    impetus: Key
    origin: Key
    duration: Key
    area: Key


class Wheel(Model):
    """Your own clockwise order for any ring, in place of our unconfirmed one."""

    element: Ring | None = None
    impetus: Ring | None = None
    origin: Ring | None = None
    duration: Ring | None = None
    area: Ring | None = None


class RingTurn(Model):
    """One ring's turn."""

    ring: str
    direction: Direction
    steps: int
    was: str
    becomes: str
    note: str | None
    """Says that the ring's order is unconfirmed, unless it was the caller's."""


class Mishap(Model):
    kind: MishapKind
    summoned: str | None = None
    """A key of the `summonings` table."""
    direction: Direction | None = None
    """With facets, the first ring's."""
    steps: int | None = None
    rings: list[RingTurn] | None = None
    """Every ring's turn, when the spell's facets were given."""


class GarbleRequest(Model):
    facets: Facets
    wheel: Wheel = Wheel()


class GarbledSpell(Result):
    facets: Facets
    """The spell that comes out."""
    rings: list[RingTurn]
    working: list[Step]


class Rings:
    """A spell placed on the wheel. Raises `Unreadable` for a facet that is not on its ring."""

    def __init__(self, facets: Facets, wheel: Wheel, facets_at: str) -> None:
        self._places = []
        for row in WHEEL_OF_MAGIC:
            own, facet = getattr(wheel, row.key), getattr(facets, row.key)
            order = own or row.facets
            keys = [fold(name) for name in order]
            if len(set(keys)) < len(keys):
                raise Unreadable("This ring repeats a facet: name each once.", f"/wheel/{row.key}")
            if fold(facet) not in keys:
                detail = f"{quote(facet)} is not on this ring: use one of {', '.join(order)}."
                raise Unreadable(one_line(detail), f"{facets_at}/{row.key}")
            note = None if own else f"The order is unconfirmed. {row.note}"
            self._places.append((row.key, order, keys.index(fold(facet)), note))

    def turn(self, dice: Dice, stream: str, affects: str) -> tuple[list[RingTurn], list[Step]]:
        faces = iter(dice.roll(stream, 2 * len(self._places)))
        turns, working = [], []
        for ring, order, place, note in self._places:
            direction, steps = _direction(next(faces)), next(faces)
            moved = place + (steps if direction is Direction.CLOCKWISE else -steps)
            was, becomes = order[place], order[moved % len(order)]
            turns.append(
                RingTurn(
                    ring=ring, direction=direction, steps=steps, was=was, becomes=becomes, note=note
                )
            )
            text = f"The {ring} turns {_turning(direction, steps)}, from {was} to {becomes}"
            working.append(WHEEL.step(text + (" (order unconfirmed)" if note else ""), affects))
        return turns, working


def garble_spell(request: GarbleRequest, dice: Dice) -> GarbledSpell:
    """Turn each ring of the Wheel of Magic for a garbled spell."""
    turns, working = Rings(request.facets, request.wheel, "/facets").turn(dice, "pool", "rings")
    return GarbledSpell(
        summary=one_line(f"The spell becomes {', '.join(spoken(turn.becomes) for turn in turns)}"),
        facets=Facets(**{turn.ring: turn.becomes for turn in turns}),
        rings=turns,
        working=working,
    )


def roll_mishap(rings: Rings | None, dice: Dice) -> tuple[Mishap, list[Step]]:
    [face] = dice.roll("mishap", 1)
    kind = MishapKind(next(row.key for row in FAILED_CASTING if face in row.faces))
    working = [MISHAP.step(f"The Die of Fate shows {face}: {spoken(kind)}", "mishap", face)]
    if kind is MishapKind.HARMLESS_DISSIPATION:
        return Mishap(kind=kind), working
    if kind is MishapKind.UNWANTED_SUMMONING:
        total = sum(dice.roll("mishap", 2))
        summoned = next(row.key for row in SUMMONINGS if total in row.totals)
        working.append(SUMMONING.step(f"{total} summons: {spoken(summoned)}", "mishap", total))
        return Mishap(kind=kind, summoned=summoned), working
    if rings:
        turns, steps_taken = rings.turn(dice, "mishap", "mishap")
        mishap = Mishap(kind=kind, direction=turns[0].direction, steps=turns[0].steps, rings=turns)
        return mishap, working + steps_taken
    face, steps = dice.roll("mishap", 2)
    text = f"The wheel turns {_turning(_direction(face), steps)}"
    working.append(GARBLED.step(text, "mishap", steps))
    return Mishap(kind=kind, direction=_direction(face), steps=steps), working


def _direction(face: int) -> Direction:
    return Direction.COUNTER_CLOCKWISE if face % 2 else Direction.CLOCKWISE


def _turning(direction: Direction, steps: int) -> str:
    return f"{plural(steps, 'step')} {direction.replace('_', '-')}"
