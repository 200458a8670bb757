"""What armor costs a wearer who has no Armor Training."""

from emberwheel.rules.armor.pieces import Piece
from emberwheel.rules.armor.rows import ARMOR, ArmorRow
from emberwheel.rules.testing.abilities import SKILLS, STATS, Kind
from emberwheel.tables.rulebook import Rule

UNTRAINED_IN_ARMOR = Rule("armor.training")

_BODILY = SKILLS | STATS | {Kind.HEALTH, Kind.STEEL}


def untrained_obstacle(piece: Piece, kind: Kind, tires: bool) -> int:
    """What one piece adds to a test's obstacle. `tires` is for a test of Health or Forte."""
    if kind not in _BODILY:
        return 0
    whole = ARMOR[piece.row.key.removeprefix("half_")] if isinstance(piece.row, ArmorRow) else None
    dice = (whole or piece.row).dice
    if dice >= ARMOR["full_plate"].dice:
        return UNTRAINED_IN_ARMOR["plate"]
    if dice >= ARMOR["heavy_mail"].dice:
        return UNTRAINED_IN_ARMOR["heavy"]
    if dice >= ARMOR["light_mail"].dice and tires:
        return UNTRAINED_IN_ARMOR["light"]
    return 0
