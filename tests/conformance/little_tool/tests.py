"""The little tool's rolls and tests."""

from tests.conformance.little_tool import advancement
from tests.conformance.little_tool.attempt import Attempt
from tests.conformance.little_tool.book import SKILLS, STATS
from tests.conformance.little_tool.dice import Die, Refused, check_spends, only_known, read, throw


def roll(book, faces, pool, open_ended=False, after=(), **others):
    only_known(others)
    check_spends(book, after)
    shade, exponent = read(pool)
    dice = [Die(shade, open_ended)] * (exponent + book.dice_over_exponent)
    return throw(book, faces, dice, open_ended, after)


def die_of_fate(book, faces):
    face = faces.take()
    return {"face": face, "yes": face == book.fate_says_yes}


def standard(book, faces, obstacle, **facts):
    return Attempt(book, facts).against(faces, obstacle)


def preview(book, _, obstacle, **facts):
    return Attempt(book, facts).preview(obstacle)


def graduated(book, faces, **facts):
    attempt = Attempt(book, facts)
    result = attempt.roll(faces)
    net = max(result["successes"] - attempt.penalty * book.graduated_penalty, 0)
    return result | attempt.rated(None, net > 0) | {"net": net}


def versus(book, faces, actor, opponent, defender=None, **others):
    only_known(others)
    sides = {"actor": Attempt(book, actor), "opponent": Attempt(book, opponent)}
    facing = {"actor": "opponent", "opponent": "actor"}
    rolls = {name: side.roll(faces) for name, side in sides.items()}
    hampered = {name for name in sides if _is_hampered(book, sides[name], sides[facing[name]])}
    times = {name: 2 if hampered == {name} else 1 for name in sides}
    nets = {n: max(rolls[n]["successes"] - sides[n].penalty * book.net_penalty, 0) for n in sides}

    weaker = max(sides, key=times.get)
    own, other = nets[weaker], nets[facing[weaker]]
    lead = own - times[weaker] * other
    if lead < 0:
        lead = own // times[weaker] - other
    if lead or (book.double_wins and times[weaker] == 2):
        winner = weaker if lead >= 0 else facing[weaker]
    else:
        # A call-on that found a failure to reroll is used up.
        unused = [n for n in sides if "call_on" in sides[n].after and not rolls[n]["called_on"]]
        takers = {"defender": defender, "call_on": unused[0] if len(unused) == 1 else None}
        winner = next(filter(None, map(takers.get, book.tie_breakers)), "tie")

    result = {"winner": winner, "margin": abs(lead), "effects": []}
    for name, side in sides.items():
        to_reach = rolls[facing[name]]["successes"] + book.versus_obstacle_over
        obstacle = {
            "final": max(to_reach * times[name] + side.penalty, 1),
            "counted": max(to_reach + side.penalty, 1),
        }
        result[name] = rolls[name] | side.rated(obstacle["counted"], winner == name)
        result[name] |= {"net": nets[name], "passed": winner == name, "obstacle": obstacle}
        result[name]["margin"] = lead if name == weaker else -lead
        result["effects"] += result[name]["effects"]
    return result


def _is_hampered(book, own, other):
    reasons = {"beginners_luck": own.beginners_luck}
    reasons["stat"] = own.kind in STATS and other.kind in SKILLS and not own.beginners_luck
    return own.facts.get("no_tools") or any(reasons[each] for each in book.unskilled_if)


def work_time(book, _, time, margin=0, carefully=False, quickly=0, patiently=0):
    unspent = max(margin, 0) - quickly - patiently
    if unspent < 0:
        raise Refused("work.patiently" if patiently else "work.quickly")
    if quickly > 9:
        raise Refused("work.least_time")
    percent = (100 + carefully * book.careful_percent) * (100 - quickly * book.quick_percent) / 100
    quality = patiently * book.quality_each
    return {
        "time": time * percent / 100,
        "percent": percent,
        "quality": quality,
        "unspent": unspent,
    }


def log(book, _, ability, test, kind="skill", logged=None, passed=True, **others):
    only_known(others)
    return advancement.log(book, ability, kind, logged or {}, test, passed)


def open_skill(book, _, roots, **others):
    only_known(others)
    return advancement.open_skill(book, roots)


OPERATIONS = {
    "rolls": roll,
    "rolls/die-of-fate": die_of_fate,
    "tests": standard,
    "tests/preview": preview,
    "tests/graduated": graduated,
    "tests/versus": versus,
    "tests/time": work_time,
    "advancement/log": log,
    "skills/open": open_skill,
}
