"""The row types of the TOML files in `tables/`."""

from emberwheel.base.models import Choice
from emberwheel.tables.table import Row, Table


class DuelCell(Choice):
    """What an action does to the one that it meets.

    `no_roll`: nothing. `unopposed`: Ob 1, and the other's body of argument loses the whole net.
    `margin`: versus, and a win takes off the margin. `whole`: versus, and a win takes off the whole
    net. `opposes`: rolls only to resist. `split`: the defense resists, and the attack is unopposed.
    `split_if_won`: the same, but the attack counts only if the defense wins. `incite_will`: against
    the other's Will, to force a Steel test. `incite_versus`: versus, to force one.
    `obfuscate_versus`: versus, to cancel the other's action. `obfuscate_alone`: the same at Ob 1.
    """

    NO_ROLL = "no_roll"
    UNOPPOSED = "unopposed"
    MARGIN = "margin"
    WHOLE = "whole"
    OPPOSES = "opposes"
    SPLIT = "split"
    SPLIT_IF_WON = "split_if_won"
    INCITE_WILL = "incite_will"
    INCITE_VERSUS = "incite_versus"
    OBFUSCATE_VERSUS = "obfuscate_versus"
    OBFUSCATE_ALONE = "obfuscate_alone"


class DuelActionRow(Row):
    """The actions of a Duel of Wits, with the abilities that each may roll."""

    text: str
    """What the action is for."""
    abilities: tuple[str, ...]
    """The abilities that it may roll."""
    dice: int
    """Dice added to its roll."""


class DuelMatrixRow(Row):
    """What each action of a Duel of Wits does to each other. Both sides' cells apply."""

    avoid: DuelCell
    """What this row's action does to an Avoid."""
    dismiss: DuelCell
    """What it does to a Dismiss."""
    feint: DuelCell
    """What it does to a Feint."""
    incite: DuelCell
    """What it does to an Incite."""
    obfuscate: DuelCell
    """What it does to an Obfuscate."""
    point: DuelCell
    """What it does to a Point."""
    rebuttal: DuelCell
    """What it does to a Rebuttal. A versus test is against the defense."""
    hesitate: DuelCell
    """What it does to someone who hesitates, or takes a special action."""


class DuelBodySkillRow(Row):
    """The skills that are usually rolled for a body of argument. Any other may be named."""


DUEL_ACTIONS = Table("duel_actions", DuelActionRow)
DUEL_MATRIX = Table("duel_matrix", DuelMatrixRow)
DUEL_BODY_SKILLS = Table("duel_body_skills", DuelBodySkillRow)


def cell_of(action: str, other: str) -> DuelCell:
    row, column = (key if key in DUEL_MATRIX.rows else "hesitate" for key in (action, other))
    cell: DuelCell = getattr(DUEL_MATRIX[row], column)
    return cell
