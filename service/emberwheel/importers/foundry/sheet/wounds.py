"""Wounds and tolerances. Foundry counts wounds and dice won back, and knows nothing of care."""

from collections import Counter
from collections.abc import Sequence

from emberwheel.importers.foundry.sheet.items import Json, letter
from emberwheel.importers.foundry.wounds import npc_keys
from emberwheel.importers.reading import Reading
from emberwheel.rules.wounds.care import UNTENDED, WoundCare, dice_back
from emberwheel.rules.wounds.grayscale import STEPS_PER_SHADE, Ptgs, Severity
from emberwheel.rules.wounds.rows import dice_on_treatment, shares_of_rest
from emberwheel.rules.wounds.track import Wounds
from emberwheel.sheets.hurts import Injury
from emberwheel.sheets.reading import attributes_of, track_of
from emberwheel.sheets.sheet import Sheet


def injuries_from(wounds: Wounds, reading: Reading) -> list[Injury]:
    """Dice won back go to treatment, worst wound first, and then to rest."""
    worst_first = [each for each in reversed(Severity) for _ in range(getattr(wounds, each))]
    left = wounds.recovered - wounds.gritted
    treated = []
    for wound in worst_first:
        is_treated = 0 < dice_on_treatment(wound) <= left
        treated.append(is_treated)
        if is_treated:
            left -= dice_on_treatment(wound)
    injuries = []
    for wound, is_treated in zip(worst_first, treated, strict=True):
        care = UNTENDED
        if is_treated:
            rested = min(left, len(shares_of_rest(wound)[:-1]))  # The last die closes the wound.
            care = WoundCare(staunched=True, treated=True, mending=rested > 0, rested_dice=rested)
            left -= rested
        injuries.append(Injury(wound=wound, care=care))
    if left:
        reading.note(f"Left behind: {left}D won back, which no care of these wounds would give.")
    return injuries


def dice_won_back(injuries: Sequence[Injury]) -> int:
    return sum(dice_back(each.wound, each.care) for each in injuries)


def write_track(sheet: Sheet, notes: list[str]) -> Json:
    """A character's sixteen boxes. Each wound is marked in the first box of its sort."""
    ptgs, wounds = attributes_of(sheet).ptgs, track_of(sheet)
    first_boxes = _first_boxes(ptgs)
    if [*first_boxes] != ptgs.steps():
        notes.append(
            "Foundry's wound track ends at B16, so higher tolerances are in its last boxes."
        )
    counts = Counter(each.wound for each in sheet.injuries)
    track: Json = {}
    threshold = "bruise"
    for box in range(1, STEPS_PER_SHADE + 1):
        begins = first_boxes.get(box)
        threshold = begins.value if begins else threshold
        # Foundry reads the amount as text, and would take a number for no wounds.
        track[f"wound{box}"] = {
            "threshold": threshold,
            "amount": str(counts[begins] if begins else 0),
        }
    gritting = min(wounds.gritted, 1)
    return track | {
        "shrugging": wounds.shrugged,
        "gritting": bool(gritting),
        "woundRecovery1": wounds.recovered - gritting,
        "woundRecovery2": 0,
        "woundRecovery3": 0,
    }


def _first_boxes(ptgs: Ptgs) -> dict[int, Severity]:
    boxes = {}
    for place, (severity, step) in enumerate(zip(Severity, ptgs.steps(), strict=True), 1):
        worse_wounds = len(Severity) - place
        boxes[min(step, STEPS_PER_SHADE - worse_wounds)] = severity
    return boxes


def write_npc_track(sheet: Sheet, notes: list[str]) -> Json:
    ptgs, wounds = attributes_of(sheet).ptgs, track_of(sheet)
    if wounds.recovered or wounds.shrugged:
        notes.append("Foundry gives an NPC the full penalty for wounds, however they are eased.")
    track: Json = {}
    for severity in Severity:
        keys, tolerance = npc_keys(severity), getattr(ptgs, severity)
        track[keys.threshold] = tolerance.exponent
        track[keys.taken] = getattr(wounds, severity)
        track[keys.shade] = letter(tolerance.shade)
    return track
