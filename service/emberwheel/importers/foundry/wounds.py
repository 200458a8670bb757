"""A Foundry actor's wounds, and the tolerances stored beside them."""

from collections import Counter
from typing import NamedTuple

from emberwheel.dice.rating import Rating, Shade
from emberwheel.importers.cells import Cell
from emberwheel.importers.reading import Reading
from emberwheel.rules.wounds.grayscale import STEPS_PER_SHADE, Ptgs, Severity
from emberwheel.rules.wounds.track import MOST_RECOVERED, MOST_WOUNDS, Wounds, dice_lost

_THRESHOLDS: dict[str, Severity | None] = {"bruise": None} | {each: each for each in Severity}
_RECOVERIES = "woundRecovery1", "woundRecovery2", "woundRecovery3"
_HIGHEST_THRESHOLD = 100


def read_track(track: Cell, settings: Cell, derived: Ptgs, reading: Reading) -> None:
    """A character's track is a row of boxes, each marked with the wound that it counts as."""
    taken: Counter[Severity] = Counter()
    first_box: dict[Severity, int] = {}
    for step in range(1, STEPS_PER_SHADE + 1):
        box = track[f"wound{step}"]
        amount, threshold = box["amount"].whole(0, MOST_WOUNDS, 0), box["threshold"]
        if severity := threshold.choice(_THRESHOLDS) if threshold.filled else None:
            first_box.setdefault(severity, step)
            taken[severity] += amount
            if taken[severity] > MOST_WOUNDS:
                raise box["amount"].refusal(
                    f"makes over {MOST_WOUNDS} {severity} wounds: lower it."
                )
        elif amount:
            reading.note(f"Box {step} of the wound track is a bruise, so its marks are no wounds.")
    if first_box:
        _compare_boxes(first_box, derived, reading)
    else:
        reading.note("The file's tolerances were never filled in, so they were not compared.")
    reading.wounds = _with_relief(Wounds.model_validate(taken), track, settings, reading)


class NpcKeys(NamedTuple):
    """Where an NPC's track keeps one sort of wound."""

    threshold: str
    shade: str
    taken: str


def npc_keys(severity: Severity) -> NpcKeys:
    prefix = severity[:2]
    shade = "woundShade" if severity is Severity.MORTAL else f"{prefix}Shade"
    return NpcKeys(f"{prefix}Thresh", shade, f"{prefix}Taken")


def read_npc_track(track: Cell, derived: Ptgs, reading: Reading) -> None:
    """An NPC's has a threshold and a count for each wound."""
    taken = {}
    for severity in Severity:
        keys = npc_keys(severity)
        taken[severity] = track[keys.taken].whole(0, MOST_WOUNDS, 0)
        if (threshold := track[keys.threshold]).filled:
            shade = reading.shade(track[keys.shade])
            stored = Rating.of(shade, threshold.whole(0, _HIGHEST_THRESHOLD))
            reading.compare(f"/ptgs/{severity}", stored, getattr(derived, severity))
    reading.wounds = Wounds.model_validate(taken)


def _compare_boxes(first_box: dict[Severity, int], derived: Ptgs, reading: Reading) -> None:
    before = len(reading.differences)
    for severity in Severity:
        step = first_box.get(severity)
        stored = None if step is None else Rating.of(Shade.BLACK, step)
        reading.compare(f"/ptgs/{severity}", stored, getattr(derived, severity))
    if len(reading.differences) > before:
        reading.note("The stored tolerances may be stale. Wounds count by them, as in Foundry.")


def _with_relief(wounds: Wounds, track: Cell, settings: Cell, reading: Reading) -> Wounds:
    recovered = sum(track[key].whole(0, MOST_RECOVERED, 0) for key in _RECOVERIES)
    gritted = 1 if track["gritting"].flag() else 0
    recovered += gritted
    # Dice left over from a healed wound would otherwise cancel the next one.
    if recovered > (most := min(dice_lost(wounds), MOST_RECOVERED)):
        reading.note(f"The file wins back {recovered}D, but only {most}D were lost to wounds.")
    if ignored := settings["ignoreSuperficialWounds"].flag():
        reading.note("The character ignores superficial wounds, so they are marked as shrugged.")
    shrugged = track["shrugging"].flag() or ignored
    won_back = {"recovered": min(recovered, most), "gritted": min(gritted, most)}
    return wounds.model_copy(update={**won_back, "shrugged": shrugged})
