"""One character during a moment of play: the facts, as effects change them."""

from typing import Any

from emberwheel.base.models import Step
from emberwheel.play.core.choosing import rating
from emberwheel.play.core.gathering import Gathered
from emberwheel.rules.advancement.difficulty import MOST_LOGGED, Difficulty, log_test
from emberwheel.rules.artha.epiphany import EPIPHANY, after_spending
from emberwheel.rules.artha.purse import pay
from emberwheel.rules.artha.spends import NO_ARTHA, Artha
from emberwheel.rules.testing.abilities import Kind
from emberwheel.sheets.abilities import SheetAbility
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.reading import name_of, named, opening_of
from emberwheel.sheets.writing import appended
from emberwheel.tables.rulebook import Rule

NEEDED = Rule("advancement.needed")
OPEN_SKILL = Rule("advancement.open_skill")


class Person:
    """Every method that changes something leaves the new state in `facts`."""

    def __init__(self, facts: Gathered, working: list[Step]) -> None:
        self.began = self.facts = facts
        self.who, self.name = facts.who, name_of(facts)
        self._working = working

    def update(self, **sections: Any) -> None:
        """Sets whole fields of the sheet."""
        self.facts = self.facts.model_copy(update=sections)

    def replace(self, section: str, old: object, new: object) -> None:
        """Swaps one entry of a list for its new state."""
        items = getattr(self.facts, section)
        place = next(index for index, each in enumerate(items) if each is old)
        self.update(**{section: (*items[:place], new, *items[place + 1 :])})

    def add(self, section: str, new: object, pointer: str = "/sheets") -> None:
        self.update(**{section: appended(getattr(self.facts, section), new, section, pointer)})

    def ability(self, name: str) -> SheetAbility:
        """An ability that was gathered. A new skill joins the sheet when it is first asked for."""
        entry, new = named(self.facts.abilities, name), named(self.facts.new_skills, name)
        if new:
            self.update(new_skills=tuple(each for each in self.facts.new_skills if each is not new))
            if entry:
                self.replace("abilities", entry, new)
            else:
                self.add("abilities", new)
            return new
        assert entry, f"{name} was not gathered"
        return entry

    def change_ability(self, name: str, **fields: Any) -> None:
        entry = self.ability(name)
        self.replace("abilities", entry, entry.model_copy(update=fields))

    def log(self, name: str, test: Difficulty) -> None:
        """Logs a test that counts, and advances the ability if that completes its log."""
        entry = self.ability(name)
        logged = log_test(rating(entry), entry.kind or Kind.SKILL, entry.logged, test)
        self.change_ability(name, ability=logged.ability, logged=logged.logged)
        if logged.advanced:
            text = f"{self.name}'s {entry.name} advances to {logged.ability}"
            self._working.append(NEEDED.step(text, "sheets"))

    def learn(self, name: str) -> None:
        """Counts one test toward an unopened or untrained skill, which opens at its aptitude."""
        skill = self.ability(name)
        opening, aptitude = opening_of(self.facts, skill)
        if skill.tests + 1 < aptitude:
            self.change_ability(name, tests=min(skill.tests + 1, MOST_LOGGED))
            return
        if skill.trained is None:
            self.change_ability(name, tests=0, ability=opening, tax=0, points=None)
        else:
            self.change_ability(name, tests=0, trained=True)
        text = f"{self.name}'s {skill.name} has had its aptitude in tests, {aptitude}"
        self._working.append(OPEN_SKILL.step(text, "sheets"))

    def pay(self, price: Artha, what: str, ability: str | None = None, pointer: str = "") -> None:
        """Takes artha from the purse. Spent on an ability, it counts toward an Epiphany."""
        if price == NO_ARTHA:
            return
        self.update(artha=pay(self.facts.artha, price, what, pointer, self._working))
        if ability is None:
            return
        entry = self.ability(ability)
        tallies = {sort: min(n + getattr(price, sort), MOST_TALLIED) for sort, n in entry.spent}
        lighter, spent = after_spending(rating(entry), Artha.model_validate(tallies))
        self.change_ability(ability, ability=lighter, spent=spent)
        if lighter != entry.ability:
            text = f"Epiphany: {self.name}'s {entry.name} becomes {lighter}"
            self._working.append(EPIPHANY.step(text, "sheets"))
