"""How a kit of armor hinders its wearer."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Key
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.rules.armor.pieces import ArmorLocation, Piece, find_piece
from emberwheel.rules.testing.attempt import Modifier
from emberwheel.tables.rulebook import Rule

CLUMSY_WEIGHT = Rule("armor.clumsy_weight")
WORST_PIECE = Rule("armor.worst_piece")


class HinderedTest(Choice):
    """A test that armor can hinder. `fatigue` is a Health or Forte test against fatigue."""

    FATIGUE = "fatigue"
    STEALTHY = "stealthy"
    SWIMMING = "swimming"
    AGILITY = "agility"
    THROWING = "throwing"
    SHOOTING = "shooting"
    SPEED = "speed"
    CLIMBING = "climbing"
    PERCEPTION = "perception"
    OBSERVATION = "observation"


# The location that hinders each test, and the column of its table that says how much.
_COLUMNS = {
    HinderedTest.FATIGUE: (ArmorLocation.TORSO, "fatigue"),
    HinderedTest.STEALTHY: (ArmorLocation.TORSO, "stealthy"),
    HinderedTest.SWIMMING: (ArmorLocation.TORSO, "swimming"),
    HinderedTest.AGILITY: (ArmorLocation.ARM, "agility"),
    HinderedTest.THROWING: (ArmorLocation.ARM, "throwing_and_shooting"),
    HinderedTest.SHOOTING: (ArmorLocation.ARM, "throwing_and_shooting"),
    HinderedTest.SPEED: (ArmorLocation.LEG, "speed"),
    HinderedTest.CLIMBING: (ArmorLocation.LEG, "climbing"),
    HinderedTest.PERCEPTION: (ArmorLocation.HEAD, "perception"),
    HinderedTest.OBSERVATION: (ArmorLocation.HEAD, "perception"),
}


class WornPiece(Model):
    armor: Key
    """A key or name from the `armor`, `helmets` or `shields` table."""
    location: ArmorLocation | None = None
    """Where it is worn. A helmet or a shield needs none."""


class ClumsyWeightRequest(Model):
    kit: Annotated[tuple[WornPiece, ...], Field(max_length=20)]
    """Every piece that is worn."""
    test: HinderedTest
    """The test to give `modifiers` for."""


class Hindrance(Model):
    test: HinderedTest
    """The test that is hindered."""
    modifiers: list[Modifier]
    """The penalty, for that test's `modifiers`."""


class ClumsyWeightResult(Result):
    modifiers: list[Modifier]
    """For the `modifiers` of the test that was named."""
    hindrances: list[Hindrance]
    """The same for every test that this kit hinders."""
    working: list[Step]
    """Which piece counts, and which add nothing more."""


def clumsy_weight(request: ClumsyWeightRequest) -> ClumsyWeightResult:
    """Give the penalties of a kit of armor, as modifiers for a test."""
    kit = [find_piece(p.armor, p.location, f"/kit/{i}") for i, p in enumerate(request.kit)]
    penalties = {test: penalties_of(kit, test) for test in HinderedTest}
    asked = penalties[request.test]
    verdict = f"{asked[0].label}, {_amount(asked[0])}" if asked else "no penalty"
    summary = f"Clumsy weight for {request.test}: {verdict}"
    working = [CLUMSY_WEIGHT.step(summary, "modifiers")]
    working += [
        WORST_PIECE.step(f"{each.label} adds nothing more", "modifiers") for each in asked[1:]
    ]
    return ClumsyWeightResult(
        summary=summary,
        modifiers=asked[:1],
        hindrances=[
            Hindrance(test=test, modifiers=found[:1]) for test, found in penalties.items() if found
        ],
        working=working,
    )


def penalties_of(kit: Sequence[Piece], test: HinderedTest) -> list[Modifier]:
    """What each piece would cost by itself. The worst comes first, and it alone counts."""
    location, column = _COLUMNS[test]
    modifiers = [
        Modifier(
            label=str(piece),
            dice=getattr(piece.row, f"{column}_dice", 0),
            obstacle=getattr(piece.row, column),
        )
        for piece in kit
        if piece.location is location
    ]
    hindering = [each for each in modifiers if each.dice or each.obstacle]
    return sorted(hindering, key=lambda each: (each.dice, -each.obstacle))


def _amount(modifier: Modifier) -> str:
    return f"{modifier.dice:+}D" if modifier.dice else f"{modifier.obstacle:+} Ob"
