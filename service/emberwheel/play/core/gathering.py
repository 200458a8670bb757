"""Gathers, before any die falls, all that a moment could read or change on the sheets.

Only these facts are played on and signed, so the rest of a sheet stays private.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.text import key_of, quote
from emberwheel.dice.pool import Spend
from emberwheel.play.core.asking import Roll
from emberwheel.play.core.choosing import check_able, choose, kind_rolled, rollable
from emberwheel.play.core.pledges import CALL_ON_ONCE, Pledges
from emberwheel.rules.armor.clumsy_weight import HinderedTest
from emberwheel.rules.characters.skills import SkillList
from emberwheel.rules.characters.traits import known_trait
from emberwheel.rules.testing.abilities import SKILLS, Kind
from emberwheel.sheets.abilities import SheetAbility
from emberwheel.sheets.hindrances import ARMOR_TRAINING, Purpose, hindrances
from emberwheel.sheets.opening import described
from emberwheel.sheets.reading import (
    STATS,
    aptitude_names,
    name_of,
    named,
    not_on_sheet,
    require,
    roots_of,
)
from emberwheel.sheets.sheet import Facts, Sheet
from emberwheel.sheets.writing import room_in
from emberwheel.tables.rulebook import Rule

WHO_FORKS = Rule("test.who_forks")
WHO_HELPS = Rule("test.who_helps")

F = TypeVar("F", bound=Facts)


class Gathered(Facts):
    """The facts of one character in one moment."""

    new_skills: Annotated[tuple[SheetAbility, ...], Field(max_length=300)] = ()
    """Skills that may join the sheet, or gain their roots. So no replay needs a list of skills."""


class Reader:
    """Marks the parts of one sheet that are in play."""

    def __init__(self, sheet: Facts, skills: SkillList) -> None:
        self.sheet, self._skills = sheet, skills
        self._whole: set[str] = set()
        self._picked: set[int] = set()
        self._new_skills = list(sheet.new_skills) if isinstance(sheet, Gathered) else []

    def take(self, *sections: str) -> None:
        """Marks whole fields of the sheet."""
        self._whole.update(sections)

    def pick(self, *items: object) -> None:
        """Marks entries of the sheet's lists. A list that may gain an entry needs no mark."""
        self._picked.update(map(id, items))

    def wounds(self) -> None:
        self.take("injuries", "relief")

    def attributes(self) -> None:
        """Marks what Reflexes, hesitation, stride and the PTGS are derived from."""
        self.take("stock", "round_up", "adjust")
        self.pick(*(named(self.sheet.abilities, stat) for stat in STATS))
        self.pick(*(trait for trait in self.sheet.traits if known_trait(trait.name)))

    def ability(self, name: str, at: str = "", roots: Sequence[str] = ()) -> SheetAbility:
        """Marks an ability, which may be a skill that is new to the sheet, and what opens it."""
        listed = named(self.sheet.abilities, name)
        self.pick(listed)
        entry = named(self._new_skills, name) or listed or self._new_skill(name, roots, at)
        if roots and {*map(key_of, roots)} != {*map(key_of, entry.roots)}:
            if entry.roots or entry.kind not in SKILLS:
                detail = f"{quote(entry.name)} has other roots, or needs none: drop roots."
                raise ConflictingFields(detail, f"{at}/roots")
            entry = entry.model_copy(update={"roots": tuple(roots)})
        if entry is not listed and entry not in self._new_skills:
            self._new_skills.append(entry)
        if entry.ability is None:
            self.pick(*roots_of(self.sheet, entry, f"{at}/roots"))
            self.aptitudes_for(aptitude_names(entry))
        return entry

    def may_roll(
        self,
        name: str,
        at: str = "",
        roots: Sequence[str] = (),
        hindered: HinderedTest | None = None,
        armored: bool = True,
    ) -> SheetAbility:
        """Marks all that a roll of this ability could use or change, should it come to one."""
        entry = self.ability(name, at, roots)
        self.wounds()
        self.take("artha")
        for rolled in rollable(self.sheet, entry, at):
            kind = kind_rolled(entry, rolled)
            purpose = Purpose(entry.name, rolled.name, kind, hindered, armored)
            for cause, _ in hindrances(self.sheet, purpose):
                if cause is None:
                    self.take("sustained")
                self.pick(cause)
            self.pick(*(each for each in self.sheet.traits if purpose.is_called_on_by(each)))
        return entry

    def has_call_on(self) -> bool:
        """Whether an unused call-on is among what has been marked."""
        marked = (each for each in self.sheet.traits if id(each) in self._picked)
        return any(each.call_on and not each.used for each in marked)

    def aptitudes_for(self, names: Sequence[str]) -> None:
        """Marks what changes the aptitude for these abilities."""
        keys = {key_of(name) for name in names}
        for trait in self.sheet.traits:
            if any(each.aptitude and key_of(each.ability) in keys for each in trait.modifiers):
                self.pick(trait)
        if any(change for stat, change in self.sheet.adjust.aptitudes if stat in keys):
            self.take("adjust")

    def facts(self) -> Gathered:
        sheet = self.sheet
        if "armor" in self._whole or any(id(piece) in self._picked for piece in sheet.armor):
            self.pick(named(sheet.abilities, ARMOR_TRAINING))
        marked: dict[str, Any] = {}
        for section, value in sheet.__dict__.items():
            if section in self._whole:
                marked[section] = value
            elif value and type(value) is tuple and section in _ENTRY_LISTS:
                marked[section] = tuple([each for each in value if id(each) in self._picked])
        identity = {"id": sheet.who, "name": sheet.name, "revision": sheet.revision}
        return Gathered.model_validate({**marked, **identity, "new_skills": self._new_skills})

    def _new_skill(self, name: str, roots: Sequence[str], at: str) -> SheetAbility:
        known = self._skills.find(name)
        title = known.name if known else name
        entry = described(SheetAbility(name=title, roots=tuple(roots)), self._skills)
        if not entry.roots or entry.kind not in SKILLS:
            lack = (
                f"{name_of(self.sheet)} has no ability {quote(name)}: name one that is on the "
                "sheet, or give roots to begin a new skill."
            )
            choices = [*self._skills.names(), *(each.name for each in self.sheet.abilities)]
            raise not_on_sheet(lack, name, choices, f"{at}/ability")
        if len(self.sheet.abilities) + len(self._new_skills) >= (most := room_in("abilities")):
            detail = f"A sheet holds {most} abilities: remove one first."
            raise ConflictingFields(detail, f"{at}/ability")
        return entry


# Lists of names, such as `sustained`, are only ever taken whole.
_ENTRY_LISTS = frozenset(Facts.model_fields) - {"sustained", "round_up"}


class Gathering:
    """The sheets of a request, while a moment says what it needs of them.

    It runs on whole sheets, and again on a receipt's facts when that is replayed.
    """

    def __init__(self, sheets: Sequence[Facts], skills: SkillList) -> None:
        self._sheets, self._skills = sheets, skills
        self._readers: dict[str, Reader] = {}
        self.pledges = Pledges()

    def person(self, who: str, pointer: str = "/who") -> Reader:
        """Involves someone in the moment."""
        sheet = find_person(self._sheets, who, pointer)
        if sheet.who not in self._readers:
            self._readers[sheet.who] = Reader(sheet, self._skills)
        return self._readers[sheet.who]

    def everyone(self) -> list[Reader]:
        return [self.person(sheet.who) for sheet in self._sheets]

    def roll(
        self,
        roll: Roll,
        ability: str | None = None,
        at: str = "",
        hindered: HinderedTest | None = None,
        willing: bool = True,
    ) -> Reader:
        """Gathers for a roll that was asked for, with its FoRKs, its helpers and its artha.

        `ability` is the one that the moment calls for. `willing` is false for a roll that befalls
        someone, which the moment skips if they cannot make it.
        """
        reader, name = self.person(roll.who, f"{at}/who"), roll.ability or ability
        if name is None:
            raise ConflictingFields("Name the ability to roll.", f"{at}/ability")
        entry = reader.may_roll(name, at, roll.roots, hindered)
        rolled = choose(reader.sheet, entry, roll.root, at)
        if willing:
            self.check_able(reader, kind_rolled(entry, rolled), f"{at}/who")
        self._forks(reader, entry, roll, at)
        self._helpers(reader, roll, at)
        self.pledges.add_edge(reader.sheet, roll, at)
        if Spend.CALL_ON in roll.after and not reader.has_call_on():
            detail = f"{name_of(reader.sheet)} has no unused call-on trait for this: drop call_on."
            raise CALL_ON_ONCE.refusal(detail, f"{at}/after")
        return reader

    def check_able(self, reader: Reader, kind: Kind, pointer: str) -> None:
        """Refuses someone who is down. A receipt's facts passed this when they were gathered."""
        if isinstance(reader.sheet, Sheet):
            check_able(reader.sheet, kind, pointer)

    def facts(self) -> list[Gathered]:
        readers = (self._readers.get(sheet.who) for sheet in self._sheets)
        return [reader.facts() for reader in readers if reader]

    def _forks(self, reader: Reader, tested: SheetAbility, roll: Roll, at: str) -> None:
        if roll.forks and (tested.ability is None or tested.kind not in SKILLS):
            raise WHO_FORKS.refusal("Only an opened skill takes FoRKs: drop them.", f"{at}/forks")
        used = {tested.name}
        for index, name in enumerate(roll.forks):
            pointer = f"{at}/forks/{index}"
            fork = require(reader.sheet, reader.sheet.abilities, name, "ability", pointer)
            if fork.ability is None or fork.kind not in SKILLS:
                detail = f"Only an opened skill gives a FoRK: drop {quote(fork.name)}."
                raise WHO_FORKS.refusal(detail, pointer)
            if fork.name in used:
                detail = f"{quote(fork.name)} is already in this roll: drop the repeat."
                raise WHO_FORKS.refusal(detail, pointer)
            used.add(fork.name)
            reader.pick(fork)

    def _helpers(self, tester: Reader, roll: Roll, at: str) -> None:
        busy = [tester]
        for index, helping in enumerate(roll.helpers):
            here = f"{at}/helpers/{index}"
            helper = self.person(helping.who, f"{here}/who")
            sheet = helper.sheet
            if helper in busy:
                detail = f"{name_of(sheet)} is already in this roll: name another helper."
                raise WHO_HELPS.refusal(detail, f"{here}/who")
            busy.append(helper)
            entry = require(sheet, sheet.abilities, helping.ability, "ability", f"{here}/ability")
            if entry.ability is None:
                detail = f"{quote(entry.name)} has no rating to help with: name another ability."
                raise WHO_HELPS.refusal(detail, f"{here}/ability")
            self.check_able(helper, entry.kind or Kind.SKILL, f"{here}/who")
            helper.pick(entry)
            helper.wounds()


def find_person(sheets: Iterable[F], who: str, pointer: str) -> F:
    key, ids = key_of(who), []
    for sheet in sheets:
        if key_of(sheet.who) == key:
            return sheet
        ids.append(sheet.who)
    raise not_on_sheet(f"No sheet has the id {quote(who)}: send it in sheets.", who, ids, pointer)
