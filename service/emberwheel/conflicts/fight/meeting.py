"""Reads the matrix: which pools two actions roll, and what each is held against."""

from typing import NamedTuple

from emberwheel.conflicts.fight.rows import FIGHT_MATRIX, FightCell, FightLine
from emberwheel.play.core.asking import Part

VERSUS = FightCell.VERSUS, FightCell.VERSUS_BY_SKILL
_DEFENSES = FightLine.AVOID, FightLine.BLOCK, FightLine.COUNTERSTRIKE, FightLine.RUNNING


class Bearing(NamedTuple):
    """One action as the matrix sees it."""

    line: FightLine
    also_blocks: bool = False
    """For Block and Strike, whose `line` is the Strike's."""


class Reading(NamedTuple):
    """One pool of an action, with its cell."""

    part: Part
    row: FightLine
    column: FightLine
    cell: FightCell
    against: Part
    """Which of the foe's pools opposes it, if the cell is a versus test."""

    @property
    def defends(self) -> bool:
        return self.row in _DEFENSES and self.part is not Part.ATTACK


def readings(own: Bearing, foes: Bearing) -> list[Reading]:
    """The pools that an action rolls, a defense before an attack. It may roll none."""
    return [each for each in _pools(own, foes) if each.cell is not FightCell.NONE]


def _pools(own: Bearing, foes: Bearing) -> list[Reading]:
    if own.line is FightLine.RUNNING:
        chased = any(each.cell in VERSUS for each in _pools(foes, own)) if _acts(foes) else False
        cell = FightCell.VERSUS if chased else FightCell.NONE
        return [Reading(Part.ACTION, own.line, foes.line, cell, Part.ACTION)]
    if own.also_blocks:
        defense = _read(Part.DEFENSE, FightLine.BLOCK, foes)
        if foes.line is FightLine.COUNTERSTRIKE:
            defense = defense._replace(cell=FightCell.VERSUS, against=Part.ATTACK)
        return [defense, _read(Part.ATTACK, FightLine.STRIKE, foes)]
    if own.line is FightLine.COUNTERSTRIKE:
        defense = _read(Part.DEFENSE, own.line, foes)
        cell = FightCell.VERSUS if foes.also_blocks else FightCell.OB_1
        attack = defense._replace(part=Part.ATTACK, cell=cell, against=Part.DEFENSE)
        return [defense, attack] if defense.cell in VERSUS else []
    return [_read(Part.ACTION, own.line, foes)] if _acts(own) else []


def _acts(bearing: Bearing) -> bool:
    return bearing.line in FIGHT_MATRIX.rows


def _read(part: Part, row: FightLine, foes: Bearing) -> Reading:
    column, against = foes.line, Part.ACTION
    if foes.also_blocks:
        blocked = FIGHT_MATRIX[FightLine.BLOCK].against(row) in VERSUS
        if blocked or row is FightLine.FEINT:
            column, against = FightLine.BLOCK, Part.DEFENSE
        else:
            column, against = FightLine.STRIKE, Part.ATTACK
    elif column is FightLine.COUNTERSTRIKE:
        against = Part.DEFENSE
    return Reading(part, row, column, FIGHT_MATRIX[row].against(column), against)
