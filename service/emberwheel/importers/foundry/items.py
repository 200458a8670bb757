"""A Foundry actor's items: traits, skills and spells."""

from collections import defaultdict

from emberwheel.base.errors import Unreadable
from emberwheel.base.text import fold, quote
from emberwheel.dice.rating import Rating
from emberwheel.importers.cells import Cell
from emberwheel.importers.imported import (
    ImportedAbility,
    ImportedSkill,
    ImportedTest,
    IncompleteSkill,
    IncompleteSpell,
    SkillGap,
)
from emberwheel.importers.reading import LONGEST_NAME, Reading
from emberwheel.rules.advancement.difficulty import MOST_LOGGED, Logged
from emberwheel.rules.sorcery.casting import Spell
from emberwheel.rules.testing.abilities import EXPONENT, Kind
from emberwheel.rules.testing.attempt import Modifier

MOST_ITEMS = 10_000
MOST_READ = 3_500
EVERY_ROLL = "all"
_MOST_TARGETS = 50
# What a request's fields can hold.
_MOST_MODIFIERS = _LARGEST_SHIFT = _MOST_TAX = 20
_HIGHEST_OBSTACLE, _MOST_ACTIONS = 100, 100_000
_WORK_PER_ITEM = 1
_WORK_PER_TARGET = 3
_WORK_PER_ITEM_READ = 35
_MODIFIERS = {
    "dice": ("hasDieModifier", "dieModifier", "dieModifierTarget"),
    "obstacle": ("hasObModifier", "obModifier", "obModifierTarget"),
}


def fields_of(document: Cell) -> Cell:
    """An actor's or an item's own fields, which were under `data` before Foundry 10."""
    system = document["system"]
    return document["data"] if not system.value and document["data"].filled else system


def split_targets(listed: Cell) -> list[str]:
    """The abilities that a trait names, in one text with commas between."""
    parts = listed.text().split(",", _MOST_TARGETS)
    if len(parts) > _MOST_TARGETS:
        raise listed.refusal(f"is too long: keep to {_MOST_TARGETS} abilities.")
    return parts


class Items:
    """Reads the traits at once, since they bear on everything else."""

    def __init__(self, items: Cell, reading: Reading) -> None:
        self._reading = reading
        self._by_type: dict[str, list[Cell]] = {"trait": [], "skill": [], "spell": []}
        self._modifiers: dict[str, list[Modifier]] = defaultdict(list)
        listed = items.items(MOST_ITEMS)
        reading.charge(len(listed) * _WORK_PER_ITEM)
        for item in listed:
            if not (kind := item["type"].text().lower()):
                reading.note(f"{item.pointer} has no type, and was left out.")
            elif kind in self._by_type:
                self._by_type[kind].append(item)
        read = sum(map(len, self._by_type.values()))
        if read > MOST_READ:
            raise items.refusal(f"has {read:,} skills, spells and traits: keep to {MOST_READ:,}.")
        reading.charge(read * _WORK_PER_ITEM_READ)
        for trait in self._by_type["trait"]:
            if reading.add_trait(trait["name"]):
                self._add_modifiers(reading.name(trait["name"]), fields_of(trait))

    def add_ability(
        self, name: str, rating: Rating, kind: Kind, fields: Cell, tax: Cell | None = None
    ) -> None:
        tallies = {each: fields[each].whole(0, MOST_LOGGED, 0) for each in Logged.model_fields}
        modifiers = self._modifiers_of(name, fields)
        self._reading.charge(len(modifiers))
        test = ImportedTest(
            ability=rating,
            kind=kind,
            open_ended=fields["open"].flag() if fields["open"].filled else None,
            tax=tax.whole(0, _MOST_TAX, 0) if tax else 0,
            modifiers=modifiers,
        )
        ability = ImportedAbility(name=name, test=test, logged=Logged(**tallies))
        self._reading.abilities.append(ability)

    def add_skills(self, roots: dict[str, Rating]) -> None:
        for item in self._by_type["skill"]:
            name, skill = self._reading.name(item["name"]), fields_of(item)
            if skill["learning"].flag():
                gap = SkillGap.UNOPENED
            elif skill["training"].flag():
                gap = SkillGap.TRAINING
            elif rating := self._rating(name, skill):
                self._add_skill(name, rating, skill)
                continue
            else:
                gap = SkillGap.BAD_RATING
            progress = skill["learningProgress"]
            tests = progress.whole(0, MOST_LOGGED, 0) if gap is SkillGap.UNOPENED else None
            rooted = self._roots(name, skill, roots)
            self._reading.incomplete_skills.append(
                IncompleteSkill(name=name, reason=gap, roots=rooted, tests=tests)
            )

    def add_spells(self) -> None:
        reading = self._reading
        for item in self._by_type["spell"]:
            name, spell = reading.name(item["name"]), fields_of(item)
            obstacle = None
            if spell["variableObstacle"].flag():
                told = quote(spell["variableObstacleDescription"].text())
                reading.note(f"The spell {quote(name)} has a variable obstacle: {told}.")
            else:
                obstacle = self._number(name, spell["obstacle"], _HIGHEST_OBSTACLE)
            actions = self._number(name, spell["actions"], _MOST_ACTIONS)
            if spell["upSpell"].flag():
                reading.note(f"The spell {quote(name)} is marked ^: extra successes add to it.")
            if obstacle and actions:
                reading.spells.append(Spell(name=name, obstacle=obstacle, actions=actions))
            else:
                unsure = IncompleteSpell(name=name, obstacle=obstacle, actions=actions)
                reading.incomplete_spells.append(unsure)

    def _modifiers_of(self, name: str, fields: Cell) -> tuple[Modifier, ...]:
        targets = dict.fromkeys((fold(name), EVERY_ROLL))
        modifiers = tuple(each for target in targets for each in self._modifiers.get(target, ()))
        if len(modifiers) > _MOST_MODIFIERS:
            raise fields.refusal(f"has over {_MOST_MODIFIERS} modifiers from traits: drop some.")
        return modifiers

    def _add_modifiers(self, name: str, trait: Cell) -> None:
        for affects, (live, size, targets) in _MODIFIERS.items():
            shift = trait[live].flag() and trait[size].whole(-_LARGEST_SHIFT, _LARGEST_SHIFT, 0)
            if not shift:
                continue
            if trait["traittype"].key() != "die":
                note = f"{quote(name)} is not a die trait, so its modifier is off, as in Foundry."
                self._reading.note(note)
                continue
            modifier = Modifier.model_validate({"label": name, affects: shift})
            named = split_targets(trait[targets])
            self._reading.charge(len(named) * _WORK_PER_TARGET)
            for key in {fold(target.strip()[:LONGEST_NAME]) for target in named} - {""}:
                if len(self._modifiers[key]) == _MOST_MODIFIERS:
                    raise trait[targets].refusal(f"gives {quote(key)} too many modifiers: drop it.")
                self._modifiers[key].append(modifier)
            change = f"{shift:+}D" if affects == "dice" else f"{shift:+} Ob"
            self._reading.note(
                f"The trait {quote(name)} gives {change} to {quote(trait[targets].text())}. "
                "That is in the `modifiers` of those `abilities` that the character has."
            )

    def _add_skill(self, name: str, rating: Rating, skill: Cell) -> None:
        astrology = skill["wildFork"].flag() or fold(name) == "astrology"
        # Foundry opens a pool by `open` alone, which `open_ended` carries over the kind.
        kind = Kind.MAGICAL_SKILL if skill["magical"].flag() else Kind.SKILL
        entry = ImportedSkill(name=name, ability=rating, kind=kind, astrology=astrology)
        self._reading.skills.append(entry)
        self.add_ability(name, rating, kind, skill)

    def _rating(self, name: str, skill: Cell) -> Rating | None:
        try:
            exponent = skill["exp"].whole(1, EXPONENT["top"])
            return Rating.of(self._reading.shade(skill["shade"]), exponent)
        except Unreadable as fault:
            self._reading.note(f"The skill {quote(name)} has no rating. {fault.detail}")
            return None

    def _roots(self, name: str, skill: Cell, roots: dict[str, Rating]) -> tuple[Rating, ...]:
        keys = [skill[root].key() for root in ("root1", "root2") if skill[root].filled]
        if keys and all(key in roots for key in keys):
            return tuple(self._as_root(roots[key]) for key in keys)
        self._reading.note(f"The skill {quote(name)} has a root that the file does not rate.")
        return ()

    def _as_root(self, rating: Rating) -> Rating:
        if rating.exponent <= (top := EXPONENT["top"]):
            return rating
        self._reading.note(f"An attribute of {rating} counts as {top} where it is a skill's root.")
        return Rating.of(rating.shade, top)

    def _number(self, name: str, cell: Cell, most: int) -> int | None:
        try:
            return cell.whole(1, most)
        except Unreadable as fault:
            self._reading.note(f"The spell {quote(name)} is incomplete. {fault.detail}")
            return None
