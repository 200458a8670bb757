"""Throws a pool from given faces."""

import re
from dataclasses import dataclass, replace


class Refused(Exception):
    def __init__(self, rule):
        self.problem = {"code": "against_the_rules", "rule": rule}


class OutOfFaces(Refused):
    def __init__(self):
        self.problem = {"code": "wrong_face_count"}


class Unknown(Exception):
    """The request has something that this tool does not cover."""


def only_known(others):
    if others:
        raise Unknown


def read(rating):
    shade, exponent = re.fullmatch(r"([BGW]?)(\d+)", str(rating)).groups()
    return shade or "B", int(exponent)


class Faces:
    """Faces left over go unnoticed, as in most tools."""

    def __init__(self, faces):
        self.left = list(faces or ())

    def take(self):
        if not self.left:
            raise OutOfFaces
        return self.left.pop(0)


@dataclass(eq=False)
class Die:
    shade: str
    opens: bool
    astrology: bool = False
    added: bool = False
    risk: bool = False
    face: int = 0


def check_spends(book, after):
    if len(set(after)) < len(after) and not book.spends_repeat:
        raise Refused("artha.once")


def throw(book, faces, pool, open_ended, after):
    table, spent, called_on = [], {"fate": 0, "persona": 0, "deeds": 0}, False

    def succeeds(die):
        return die.face >= book.succeeds_from[die.shade]

    def roll(queue):
        while queue:
            die = replace(queue.pop(0), face=faces.take())
            table.append(die)
            if die.opens and die.face >= book.opens_from:
                queue.append(replace(die, added=True, opens=book.added_dice_open))
            elif die.astrology and not die.added and die.face == 1 and book.astrology_risks:
                queue.append(replace(die, added=True, opens=False, risk=True))

    roll(list(pool))
    for spend in after:
        reach = [die for die in table if not die.astrology]
        failures = [die for die in reach if not succeeds(die)]
        if spend == "luck" and not open_ended:
            taken, sixes = [], [die for die in reach if die.face == 6][: book.luck_sixes]
            again = [replace(die, added=True, opens=book.luck_dice_open) for die in sixes]
        elif spend == "luck":
            taken = failures[: book.luck_rerolls]
            again = [replace(die, opens=book.luck_reroll_opens) for die in taken]
        else:
            greedy = book.grace_takes_added_dice and spend == "saving_grace"
            taken = [die for die in failures if greedy or not die.added][: book.rerolls[spend]]
            again = [replace(die, opens=open_ended) for die in taken]
        if again or book.idle_spends_cost:
            spent["fate"] += spend == "luck"
            spent["deeds"] += book.call_on_costs if spend == "call_on" else spend == "saving_grace"
        called_on |= spend == "call_on" and bool(again)
        table[:] = [die for die in table if die not in taken]
        roll(again)
    successes = max(sum(succeeds(die) - die.risk for die in table), 0)
    return {"successes": successes, "spent": spent, "called_on": called_on}
