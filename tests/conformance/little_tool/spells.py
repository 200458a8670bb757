"""The little tool's sorcery."""

from tests.conformance.little_tool.attempt import EFFORT, Attempt, wound_penalty
from tests.conformance.little_tool.characters import on_grayscale
from tests.conformance.little_tool.dice import Refused, only_known, read

SUMMONED = {
    "deity": (2,),
    "major_corporeal_spirit": (3,),
    "sanctified_dead": (4, 5),
    "restless_dead": (6, 7),
    "minor_corporeal_spirit": (8, 9),
    "corporeal_spirit": (10,),
    "minor_deity": (11,),
    "chief_deity": (12,),
}
WHEEL = {
    "element": "anima arcana heaven white fire air earth water",
    "impetus": "create destroy tax transmute control influence enhance",
    "origin": "personal presence sight",
    "duration": "instantaneous sustained elapsed_time permanent",
    "area": "caster double_area measured_area half_area double_natural_effect natural_effect "
    "half_natural_effect double_presence presence half_presence single_target",
}


class Tax:
    def __init__(self, book, forte, obstacle, tax=0, hastily=0, patiently=0, **facts):
        self.book, self.forte, self.obstacle, self.earlier = book, read(forte)[1], obstacle, tax
        hurt = wound_penalty(book, facts, "stat")[0]
        self.left = self.forte - tax - (hurt if book.wounds_fell else 0)
        if self.left <= book.unconscious_with:
            raise Refused("spell.unconscious")
        facts |= {"ability": forte, "kind": "stat"}
        dice = patiently * book.patience_joins_tax - (tax if book.earlier_tax_counts else 0)
        haste = max(hastily - book.haste_free_of_tax, 0)
        self.attempt = Attempt(book, facts, dice, haste)

    def roll(self, faces):
        test = self.attempt.against(faces, self.obstacle)
        lost = self.book.tax_lost(max(-test["margin"], 0))
        beyond = self.earlier + lost - self.forte
        return {
            "test": test,
            "spent": test["spent"],
            "lost": lost,
            "total": min(self.earlier + lost, self.forte),
            "unconscious": self.left - lost <= self.book.unconscious_with,
            "overtax": on_grayscale(self.book.overtax(beyond, self.obstacle))
            if beyond > 0
            else None,
        }


def prepare(book, sorcery, forte, spell, carefully=0, hastily=0, patiently=0, tax=0, **facts):
    """The actions that a casting takes, its Sorcery test and its tax."""
    only_known(facts.keys() - EFFORT - {"forks", "wounds", "tax_test"})
    taxed = facts.pop("tax_test", {}) | {"wounds": facts.get("wounds", {})}
    tax = Tax(book, forte, spell["obstacle"], tax, hastily, patiently, **taxed)
    exponent, hurt = read(sorcery)[1], wound_penalty(book, facts, "skill")[0]
    limits = {
        "obstacle": spell["obstacle"],
        "sorcery": exponent - hurt * book.care_limit_after_wounds,
    }
    if hastily > (spell["actions"] + book.haste_rounds_up) // 2:
        raise Refused("spell.hastily")
    if any(carefully > limits[limit] for limit in book.care_limits):
        raise Refused("spell.carefully")
    dice = carefully * book.care_dice
    if patiently and exponent - hurt + dice - patiently < book.dice_that_stay:
        raise Refused("spell.one_die_stays")
    times = book.care_times(carefully) if carefully else 1
    actions = spell["actions"] * times - hastily * (times if book.haste_first else 1)
    facts |= {"ability": sorcery, "kind": book.sorcery_is}
    dice -= patiently * book.patience_leaves_casting
    return actions, Attempt(book, facts, dice, hastily * book.haste_obstacle), tax


def preview(book, _, **request):
    actions, casting, tax = prepare(book, **request)
    casting, tax = casting.preview(tax.obstacle), tax.attempt.preview(tax.obstacle)
    return {"actions": actions, "casting": casting, "tax": tax}


def cast(book, faces, **request):
    actions, casting, tax = prepare(book, **request)
    casting = casting.against(faces, tax.obstacle)
    mishap = None if casting["passed"] else _mishap(book, faces, request["spell"].get("facets"))
    tax = tax.roll(faces)
    return {
        "passed": casting["passed"],
        "actions": actions,
        "casting": casting,
        "mishap": mishap,
        "tax": tax,
        "spent": {sort: points + tax["spent"][sort] for sort, points in casting["spent"].items()},
    }


def resist(book, faces, **request):
    return Tax(book, **request).roll(faces)


def recover(book, faces, health, tax, **facts):
    test = Attempt(book, facts | {"ability": health, "kind": "health"}).against(faces, tax)
    each = book.sickness_hours[min(max(test["margin"], -1), 2) + 1]
    return {"hours_per_die": each, "hours": each * tax, "test": test, "spent": test["spent"]}


def garble(book, faces, facets, **others):
    only_known(others)
    return {"facets": {turn["ring"]: turn["becomes"] for turn in _turn_rings(book, faces, facets)}}


def _mishap(book, faces, facets):
    kind = book.mishaps.get(faces.take(), "harmless_dissipation")
    if kind == "unwanted_summoning":
        total = min(faces.take() + faces.take() + book.summoning_shift, 12)
        return {"kind": kind, "summoned": next(k for k, v in SUMMONED.items() if total in v)}
    if kind == "harmless_dissipation":
        return {"kind": kind}
    if facets:
        return {"kind": kind, "rings": list(_turn_rings(book, faces, facets))}
    clockwise, steps = _turn(book, faces)
    return {
        "kind": kind,
        "direction": "clockwise" if clockwise else "counter_clockwise",
        "steps": steps,
    }


def _turn(book, faces):
    return faces.take() % 2 == book.clockwise_parity, faces.take()


def _turn_rings(book, faces, facets):
    for ring, names in WHEEL.items():
        order, (clockwise, steps) = names.split(), _turn(book, faces)
        place = order.index(facets[ring]) + (steps if clockwise else -steps) * book.ring_turns
        yield {"ring": ring, "becomes": order[place % len(order)]}


OPERATIONS = {
    "spells/cast": cast,
    "spells/preview": preview,
    "spells/tax": resist,
    "spells/recover": recover,
    "spells/garble": garble,
}
