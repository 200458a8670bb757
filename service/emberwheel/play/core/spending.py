"""Which spends fall on which roll of a moment, and which are still on offer."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.text import quote
from emberwheel.dice.pool import Spend
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import find_person
from emberwheel.play.core.person import Person
from emberwheel.play.core.pledges import CALL_ON_ONCE, Pledges, price_of
from emberwheel.play.core.results import Offer
from emberwheel.play.core.turns import Slot
from emberwheel.rules.artha.spends import check_spends
from emberwheel.rules.testing.abilities import Kind
from emberwheel.sheets.hindrances import Purpose

# Whether one of these is rolled may hang on earlier dice, but what it rolls is known beforehand.
_FORCED = {
    Part.ARMOR: None,
    Part.STEEL: Purpose("Steel", "Steel", Kind.STEEL),
    Part.RECOVERY: Purpose("Health", "Health", Kind.HEALTH),
    Part.SICKNESS: Purpose("Health", "Health", Kind.HEALTH),
}


def roll_id(who: str, part: Part, number: int) -> str:
    return f"{who}.{part}" if number == 1 else f"{who}.{part}.{number}"


class _SetAside(NamedTuple):
    person: Person
    purpose: Purpose | None
    trait: str


def _call_ons_for(person: Person, purpose: Purpose | None) -> list[str]:
    return [each.name for each in person.began.traits if purpose and purpose.is_called_on_by(each)]


class Spending:
    def __init__(self, people: Mapping[str, Person], pledges: Pledges) -> None:
        self._people, self._pledges = people, pledges
        self._on_first: Sequence[Spend] = ()
        self._by_roll: dict[str, tuple[tuple[Spend, ...], str]] = {}
        """The spends that wait for a roll, and where the request has them."""
        self._called_on: set[tuple[str, str]] = set()
        self._set_aside: dict[str, _SetAside] = {}
        """For a forced roll with a call-on waiting, the trait that no earlier roll may take."""

    def read(self, request: RollingRequest, parts: Collection[Part]) -> None:
        # A request that is itself the first roll brings its `after` along with that roll.
        self._on_first = () if isinstance(request, Roll) else request.after
        for index, each in enumerate(request.spends):
            person, part, id = self._roll_named(each.on, parts, f"/spends/{index}/on")
            pointer = f"/spends/{index}/after"
            self._pledges.add_spends(person.began, each.after, pointer)
            earlier, _ = self._by_roll.get(id, ((), ""))
            self._by_roll[id] = (*earlier, *each.after), pointer
            check_spends((*earlier, *each.after), pointer)
            if Spend.CALL_ON in each.after and part in _FORCED:
                trait = self._call_on(person, _FORCED[part], pointer)
                self._set_aside[id] = _SetAside(person, _FORCED[part], trait)

    def claim(
        self, id: str, person: Person, purpose: Purpose | None, own: Sequence[Spend], at: str
    ) -> tuple[tuple[Spend, ...], str | None]:
        """A roll's spends in order, and the trait that is set aside for its call-on."""
        self._pledges.add_spends(person.began, self._on_first, "/after")
        waiting, pointer = self._by_roll.pop(id, ((), f"{at}/after"))
        after, self._on_first = (*self._on_first, *own, *waiting), ()
        check_spends(after, pointer)
        if Spend.CALL_ON not in after:
            return after, None
        if kept := self._set_aside.pop(id, None):
            return after, kept.trait
        return after, self._call_on(person, purpose, pointer)

    def _call_on(self, person: Person, purpose: Purpose | None, pointer: str) -> str:
        trait = self._free_call_on(person, purpose) or self._swapped(person, purpose)
        if trait is None:
            detail = f"{person.name} has no unused call-on trait for this roll: drop call_on."
            raise CALL_ON_ONCE.refusal(detail, pointer)
        self._called_on.add((person.who, trait))
        return trait

    def _swapped(self, person: Person, purpose: Purpose | None) -> str | None:
        """A trait that was set aside for a later roll, which another trait covers as well."""
        fitting = _call_ons_for(person, purpose)
        for id, kept in self._set_aside.items():
            other = self._free_call_on(person, kept.purpose)
            if other and kept.person is person and kept.trait in fitting:
                self._set_aside[id] = kept._replace(trait=other)
                self._called_on.add((person.who, other))
                return kept.trait
        return None

    def unmade(self) -> list[str]:
        """The rolls that had spends waiting, and were never made."""
        return [*(["the first roll"] if self._on_first else []), *self._by_roll]

    def offers(self, slot: Slot, available: Sequence[Spend]) -> list[Offer]:
        return [
            Offer(who=slot.person.who, on=slot.id, spend=spend, cost=price_of(spend))
            for spend in available
            if self._can_pay(slot, spend)
        ]

    def _can_pay(self, slot: Slot, spend: Spend) -> bool:
        person, price = slot.person, price_of(spend)
        if spend is Spend.CALL_ON:
            free = self._free_call_on(person, slot.purpose)
            return free is not None and self._pledges.has_call_on(person.began)
        return person.facts.artha.covers(price) and self._pledges.can_afford(person.began, price)

    def _free_call_on(self, person: Person, purpose: Purpose | None) -> str | None:
        fitting = _call_ons_for(person, purpose)
        return next((name for name in fitting if (person.who, name) not in self._called_on), None)

    def _roll_named(
        self, on: str, parts: Collection[Part], pointer: str
    ) -> tuple[Person, Part, str]:
        rest, _, last = on.rpartition(".")
        numbered = last.isascii() and last.isdigit()
        who, _, part = rest.rpartition(".") if numbered else (rest, "", last)
        number = int(last) if numbered else 1
        if part not in parts or not number:
            detail = (
                f"{quote(on)} is no roll of this moment: write <who>.<part>, "
                f"with a part from {', '.join(parts)}."
            )
            raise ConflictingFields(detail, pointer)
        facts = find_person([each.began for each in self._people.values()], who, pointer)
        return self._people[facts.who], Part(part), roll_id(facts.who, Part(part), number)
