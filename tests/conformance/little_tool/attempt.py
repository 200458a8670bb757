"""Builds a test, rolls it and rates it."""

from tests.conformance.little_tool.advancement import effects, rate, rating
from tests.conformance.little_tool.book import SKILLS, STATS, looked_up
from tests.conformance.little_tool.dice import (
    Die,
    Refused,
    Unknown,
    check_spends,
    only_known,
    read,
    throw,
)

EFFORT = {"advantage", "disadvantage", "modifiers", "helpers", "ref", "logged"}
EFFORT |= {"boon", "divine_inspiration", "aristeia", "after"}
_FIELDS = EFFORT | {"ability", "kind", "forks", "wounds", "tax", "carefully", "linked", "balance"}
_FIELDS |= {"beginners_luck", "new_skill", "no_tools", "open_ended"}


def wound_penalty(book, holder, kind):
    """The dice lost, and the obstacle added."""
    wounds = holder.get("wounds", {})
    only_known(wounds.keys() - {*book.wound_dice, "superficial", "mortal", "recovered", "shrugged"})
    if wounds.get("mortal") and kind != "health" and book.mortal_forbids:
        raise Refused("wound.mortal")
    if kind in book.spared:
        return 0, 0
    dice, left_over = divmod(wounds.get("superficial", 0), book.superficials_to_a_die)
    each = [lost for sort, lost in book.wound_dice.items() for _ in range(wounds.get(sort, 0))]
    dice += book.wounds_sum([0, *each]) - wounds.get("recovered", 0)
    return max(dice, 0), book.superficial_obstacle * bool(left_over and not wounds.get("shrugged"))


def exponent_of(book, holder, kind):
    exponent = read(holder["ability"])[1]
    too_high = exponent > book.top_exponent and kind in SKILLS | STATS
    if too_high or (exponent == 0 and kind != "resources"):
        raise Refused("test.exponent")
    return exponent


class Attempt:
    def __init__(self, book, facts, more_dice=0, more_obstacle=0):
        only_known(facts.keys() - _FIELDS)
        only_known(facts.get("new_skill", {}).keys() - {"ref", "tests", "second_root"})
        self.book, self.facts = book, facts
        self.beginners_luck = facts.get("beginners_luck", False)
        self.kind = kind = facts.get("kind", "stat" if self.beginners_luck else "skill")
        self.exponent = exponent_of(book, facts, kind)
        self.after = facts.get("after", [])
        self.open_ended = facts.get("open_ended", kind in book.open_ended)
        self._check()

        self.hurt, self.penalty = wound_penalty(book, facts, kind)
        own = self.exponent - self.hurt - facts.get("tax", 0) * book.tax_dice
        if own < book.least_ability - (kind == "resources"):
            raise Refused("test.no_dice")
        dice, obstacle = self._circumstances()
        self.penalty += obstacle + more_obstacle
        dice += own + more_dice + book.dice_over_exponent

        self.helpers = [self._helper(helper) for helper in facts.get("helpers", [])]
        dice += sum(given for *_, given in self.helpers)
        stars = 0
        for fork in facts.get("forks", []):
            only_known(fork.keys() - {"name", "ability", "astrology", "kind"})
            if fork.get("kind", "skill") not in book.gives_forks:
                raise Refused("test.what_forks")
            given = self._aid("fork", read(fork["ability"])[1], self.hurt)
            dice += given
            stars += given if fork.get("astrology") else 0

        artha = facts.get("boon", 0) * book.boon_dice
        if facts.get("divine_inspiration"):
            doubled = own if book.inspiration_after_wounds else self.exponent
            artha += doubled * (book.inspiration_times - 1)
        self.dice = self._gather(dice + artha - stars, own, stars)
        if not self.dice:
            raise Refused("test.no_dice")
        counted = max(len(self.dice) - (0 if book.artha_counts else artha), 0)
        self.pool = {"rolled": len(self.dice), "counted": counted, "open_ended": self.open_ended}

    def obstacle(self, base):
        book = self.book
        times = {"no_tools": book.toolless_times, "beginners_luck": book.unskilled_times}
        final = counted = 1
        for reason in filter(self.facts.get, times):
            final *= times[reason]
            counted *= times[reason] if reason in book.counts_doubling else 1
        final = final * base + self.penalty * (final if book.penalties_double else 1)
        counted = counted * base + self.penalty
        return {"final": max(final, book.least_obstacle), "counted": max(counted, 1)}

    def roll(self, faces):
        result = throw(self.book, faces, self.dice, self.open_ended, self.after)
        result["spent"]["persona"] += self.facts.get("boon", 0)
        if self.facts.get("divine_inspiration") and (self.exponent or self.book.idle_spends_cost):
            result["spent"]["deeds"] += 1
        return result

    def rated(self, obstacle, passed):
        book = self.book
        test = rate(book, self.pool["counted"], obstacle)
        rated = rating(book, test, self.exponent, self.kind, passed, self.beginners_luck)
        changes, helpers = list(effects(book, self.facts, self.kind, rated, passed)), []
        for helper, kind, exponent, hurt, given in self.helpers:
            dice = {"wounded": exponent - hurt, "whole": exponent, "pool": self.pool["counted"]}
            test = rate(book, dice[book.helper_rated_by], obstacle)
            earned = rating(book, test, exponent, kind, passed)
            helpers.append({"dice": given, "advancement": earned})
            changes += effects(book, helper, kind, earned, passed)
        return {"pool": self.pool, "advancement": rated, "helpers": helpers, "effects": changes}

    def preview(self, base):
        obstacle = self.obstacle(base)
        return {"obstacle": obstacle, **self.rated(obstacle["counted"], True)}

    def against(self, faces, base):
        result = self.roll(faces) | {"obstacle": self.obstacle(base)}
        result["margin"] = result["successes"] - result["obstacle"]["final"]
        result["passed"] = result["margin"] >= self.book.must_exceed_by
        return result | self.rated(result["obstacle"]["counted"], result["passed"])

    def _check(self):
        check_spends(self.book, self.after)
        if self.facts.get("boon", 0) > 3:
            raise Unknown  # The API has this as a malformed request.
        if self.facts.get("aristeia") and self.kind not in SKILLS | STATS:
            raise Refused("artha.aristeia")
        if self.beginners_luck and self.kind not in STATS:
            raise Refused("test.beginners_luck")
        if self.facts.get("forks") and self.kind not in self.book.takes_forks:
            raise Refused("test.who_forks")

    def _circumstances(self):
        book, facts = self.book, self.facts
        named = facts.get("modifiers", [])
        dice = facts.get("advantage", 0) + sum(each.get("dice", 0) for each in named)
        obstacle = facts.get("disadvantage", 0) + sum(each.get("obstacle", 0) for each in named)
        dice = dice * book.advantage_dice + facts.get("carefully", 0) * book.careful_dice
        return (
            dice + book.linked_dice.get(facts.get("linked"), 0),
            obstacle * book.disadvantage_obstacle
            + book.linked_obstacle.get(facts.get("linked"), 0),
        )

    def _helper(self, helper):
        only_known(helper.keys() - {"name", "ability", "kind", "wounds", "ref", "logged"})
        book, kind = self.book, helper.get("kind", self.kind)
        if kind not in book.helps.get(self.kind, {self.kind, *book.helps_attributes}):
            raise Refused("test.who_helps" + ("" if self.kind in book.helps else "_attributes"))
        exponent, hurt = exponent_of(book, helper, kind), wound_penalty(book, helper, kind)[0]
        return helper, kind, exponent, hurt, self._aid("help", exponent, hurt)

    def _aid(self, sort, exponent, hurt):
        exponent -= hurt if sort in self.book.aid_after_wounds else 0
        if exponent < 1:
            raise Refused("test.wounded_aid")
        return looked_up(getattr(self.book, sort), exponent)

    def _gather(self, dice, own, stars):
        book, facts = self.book, self.facts
        shade = book.aristeia_shade if facts.get("aristeia") else read(facts["ability"])[0]
        added = "B" if book.added_dice_are_black else shade
        shades = [shade if index < own else added for index in range(dice)]
        if "balance" in facts and book.balance_is_rolled:
            kept = facts["balance"].get("shade", "black")[0].upper()
            shades += [kept if book.balance_keeps_shade else shade] * facts["balance"].get(
                "dice", 1
            )
        star = Die(added, book.astrology_opens or self.open_ended, astrology=True)
        return [Die(each, self.open_ended) for each in shades] + [star] * stars
