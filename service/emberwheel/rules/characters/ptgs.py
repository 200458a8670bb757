"""The PTGS: the step of the grayscale at which each wound begins.

The Mortal Wound, from which the others hang, is an average: see `ptgs` in `attributes.py`.
"""

from emberwheel.dice.rating import Rating, Shade
from emberwheel.rules.wounds.grayscale import STEPS_PER_SHADE, Severity
from emberwheel.tables.rulebook import Rule

SUPERFICIAL_TOLERANCE = Rule("ptgs.superficial")
SPACING = Rule("ptgs.spacing")
GRAY_FRAME = Rule("ptgs.gray")

_BETWEEN = Severity.LIGHT, Severity.MIDI, Severity.SEVERE, Severity.TRAUMATIC


def tolerances(forte: Rating, frame: Shade, mortal: int) -> dict[Severity, int]:
    """The steps below the Mortal Wound's. `frame` is the darker shade of Power and Forte."""
    if frame is Shade.BLACK:
        return _black_frame(forte.exponent, mortal)
    return _light_frame(forte.exponent, frame, mortal)


def rule_for(severity: Severity, frame: Shade) -> Rule:
    if frame is not Shade.BLACK:
        return GRAY_FRAME
    return SUPERFICIAL_TOLERANCE if severity is Severity.SUPERFICIAL else SPACING


def _black_frame(forte: int, mortal: int) -> dict[Severity, int]:
    step = forte // 2 + SUPERFICIAL_TOLERANCE["above_half"]
    widest_gap = (forte + 1) // 2  # Half Forte, rounded up.
    steps = {Severity.SUPERFICIAL: step}
    for place, severity in enumerate(_BETWEEN):
        worse_wounds = len(_BETWEEN) - place  # The mortal wound is one of them.
        within_the_widest_gap = step + widest_gap
        leaving_room_for_worse = mortal - worse_wounds
        step = steps[severity] = min(within_the_widest_gap, leaving_room_for_worse)
    return steps


def _light_frame(forte: int, frame: Shade, mortal: int) -> dict[Severity, int]:
    start = STEPS_PER_SHADE if frame is Shade.WHITE else 0
    return {
        Severity.SUPERFICIAL: start + forte,
        Severity.LIGHT: start + 2 * forte,
        Severity.MIDI: mortal - GRAY_FRAME["midi"],
        Severity.SEVERE: mortal - GRAY_FRAME["severe"],
        Severity.TRAUMATIC: mortal - GRAY_FRAME["traumatic"],
    }
