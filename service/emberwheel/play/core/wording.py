"""Words a change for players. Each text follows the name of a character, or of an entry."""

from typing import Any

from emberwheel.base.text import plural, spoken
from emberwheel.rules.artha.purse import told
from emberwheel.rules.wounds.care import WoundCare
from emberwheel.sheets.abilities import SheetAbility
from emberwheel.sheets.hurts import NO_RELIEF, Relief

_COMES_AND_GOES = {
    "abilities": ("begins to learn {}", "loses {}"),
    "injuries": ("has a new {}", "no longer has a {}"),
    "sustained": ("sustains {}", "stops sustaining {}"),
    "contacts": ("names a contact, {}", "loses a contact, {}"),
}


def of_entry(section: str, item: str, came: bool) -> str:
    comes, goes = _COMES_AND_GOES.get(section, ("gains {}", "loses {}"))
    return " " + (comes if came else goes).format(item)


def of_section(section: str, old: Any, new: Any) -> str:
    match section:
        case "artha":
            return f"'s purse holds {told(new)}"
        case "cash" | "funds":
            return f" has {new}D of {section}, from {old}D"
        case "dead":
            return " is dead"
        case "losses_due":
            return f" must lose {new}D from a stat" if new else " has no loss due"
        case "sickness":
            return f" has {new.tax}D of the sickness to rest off" if new.tax else " has rested"
    return _of_relief(old, new)


def of_field(entry: Any, field: str, old: Any, new: Any) -> str:
    match field:
        case "ability" if isinstance(entry, SheetAbility):
            return f"opens at {new}" if old is None else f"goes from {old} to {new}"
        case "logged":
            tests = ", ".join(f"{count} {sort}" for sort, count in new if count)
            return f"has logged {tests}" if tests else "starts a new log"
        case "tests":
            return f"has {plural(new, 'test')} toward learning it"
        case "tax":
            return f"is taxed by {new}" if new else "is free of tax"
        case "spent":
            return f"has {told(new)} toward an Epiphany"
        case "trained":
            return "is learned"
        case "used":
            return "is used up for this session" if new else "can be called on again"
        case "dice":
            return f"has {new}D, from {old}D"
        case "broken":
            return "is broken"
        case "balance_dice":
            return "loses its balance dice"
        case "practicals":
            return "is learned" if new is None else f"has had {plural(new, 'practical')}"
        case "banked":
            return f"has {plural(new.days if new else 0, 'day')} of practice banked"
        case "scenes":
            return f"has bled for {plural(new, 'scene')}"
        case "days_to_heal":
            return f"takes {plural(new or 0, 'day')} to heal"
        case "days_rested":
            return f"has had {plural(new, 'day')} of rest"
        case "sought":
            return f"has been sought {plural(new, 'time')}"
        case "relationship":
            return "becomes a relationship"
        case "aristeia":
            return "is gray for this scene" if new else "loses its Aristeia"
        case "care":
            return _of_care(old, new)
        case "loses" if new:
            return f"will cost {' and '.join(stat.title() for stat in new)} a die for good"
        case "roots":
            return f"is rooted in {' and '.join(new)}"
    return f"has its {spoken(field)} {'changed' if new else 'cleared'}"


def _of_relief(old: Relief, new: Relief) -> str:
    if new.aristeia and not old.aristeia:
        return " ignores wounds for this scene"
    if new.gritted > old.gritted:
        return f" holds {new.gritted}D by gritted teeth"
    if new.shrugged and not old.shrugged:
        return " shrugs off the superficial wounds"
    return " feels the wounds in full again" if new == NO_RELIEF else " has less relief"


def _of_care(old: WoundCare, new: WoundCare) -> str:
    news = {
        "stops bleeding": new.staunched and not old.staunched and not new.treated,
        "is treated": new.treated and not old.treated,
        "begins to mend": new.mending and not old.mending,
        f"has given {new.rested_dice}D back with rest": new.rested_dice > old.rested_dice,
        f"will cost a stat {new.loss_owed}D for good": new.loss_owed > old.loss_owed,
        f"has cost a stat {new.loss_taken}D for good": new.loss_taken > old.loss_taken,
    }
    return ", and ".join(text for text, happened in news.items() if happened) or "needs care anew"
