"""A Charred character, as a sheet: rated skills, and what their resource points bought."""

from emberwheel.base.text import fold, quote
from emberwheel.importers.cells import Cell
from emberwheel.importers.charred.character import COSTS, burn, entries
from emberwheel.importers.reading import LONGEST_NAME, Reading
from emberwheel.importers.sheet_lists import Names, fitted, opened, sheet_name
from emberwheel.rules.armor.pieces import ArmorLocation
from emberwheel.rules.armor.rows import ARMOR, HELMETS
from emberwheel.rules.characters.burning import MOST_POINTS
from emberwheel.rules.characters.skills import SkillList
from emberwheel.rules.weapons.rows import MISSILE_WEAPONS, MissileKind, Quality
from emberwheel.sheets.abilities import SheetAbility, SheetTrait
from emberwheel.sheets.gear import Limb, SheetArmor, SheetWeapon
from emberwheel.sheets.opening import DERIVED_NAMES
from emberwheel.sheets.sheet import Sheet
from emberwheel.sheets.society import Affiliation, Contact, Reputation

_SUITS = {row.key: row for row in ARMOR if not row.half} | {"full_plated_mail": ARMOR["full_plate"]}
_MISSILES = {fold(row.name): row for row in reversed([*MISSILE_WEAPONS]) if row.mark}
_QUALITIES = {f"{quality}_quality": quality for quality in Quality}
_SKILLS = {
    MissileKind.BOW: "Bow",
    MissileKind.CROSSBOW: "Crossbow",
    MissileKind.FIREARM: "Firearms",
}
_BODY = (
    (ArmorLocation.TORSO, None),
    *((limb, side) for limb in (ArmorLocation.ARM, ArmorLocation.LEG) for side in reversed(Limb)),
)


def read_burned(file: Cell, skills: SkillList, reading: Reading) -> Sheet:
    character, _ = burn(file, reading)
    abilities = [SheetAbility(name=e.name, ability=e.test.ability) for e in reading.abilities]
    abilities += _skills(abilities, reading)
    gear = _Gear(file, reading)
    sheet = Sheet(
        name=sheet_name(file["name"], reading),
        stock=character.stock,
        abilities=fitted("abilities", abilities, file["skills"]),
        traits=fitted(
            "traits", [SheetTrait(name=n) for n in character.traits if n], file["traits"]
        ),
        weapons=fitted("weapons", gear.weapons, file["gear"]),
        armor=fitted("armor", gear.armor, file["gear"]),
        belongings=fitted("belongings", gear.belongings, file["gear"]),
        reputations=tuple(
            Reputation(name=n, dice=d) for n, d in _ranked(file, "reputations", reading)
        ),
        affiliations=tuple(
            Affiliation(name=n, dice=d) for n, d in _ranked(file, "affiliations", reading)
        ),
        contacts=tuple(
            Contact(name=n, relationship=True) for n, _ in _ranked(file, "relationships", reading)
        ),
    )
    reading.note(
        "Left behind: lifepaths, and the Health and Steel answers, which the ratings hold."
    )
    reading.note(
        "Charred does not store Beliefs, Instincts, artha, spells, emotional attributes, a gray "
        "Steel, or the traits of a stock or a lifepath. Add them to the sheet."
    )
    return opened(sheet, skills)


def _skills(others: list[SheetAbility], reading: Reading) -> list[SheetAbility]:
    """Each has its points. Opening the sheet rates those whose roots are known."""
    taken = {"", *DERIVED_NAMES, *(fold(each.name) for each in others)}
    points: dict[str, tuple[str, int]] = {}
    for skill in reading.incomplete_skills:
        if (key := fold(skill.name)) in taken:
            reading.note(
                f"Left behind: the skill {quote(skill.name)}, for want of a name of its own."
            )
            continue
        name, earlier = points.get(key, (skill.name, 0))
        points[key] = name, earlier + (skill.points or 0)
    for name, spent in points.values():
        if spent > MOST_POINTS:
            reading.note(f"The {spent} points in {quote(name)} were cut to {MOST_POINTS}.")
    return [
        SheetAbility(name=name, points=min(spent, MOST_POINTS) or None)
        for name, spent in points.values()
    ]


def _ranked(file: Cell, section: str, reading: Reading) -> tuple[tuple[str, int], ...]:
    """Each holding's name, and its dice: 1 for the least importance, and so on up."""
    dice = {importance: rank for rank, importance in enumerate(COSTS[section], 1)}
    names, held = Names(reading), []
    for entry in entries(file[section], reading):
        name = reading.name(entry["desc"])
        name = names.unique(name if fold(name) else section.removesuffix("s").title())
        held.append((name, entry["importance"].choice(dice)))
    return fitted("contacts" if section == "relationships" else section, held, file[section])


class _Gear:
    """Charred names a purchase by its path in a menu: `Armor, Light Mail, Poor Quality`."""

    def __init__(self, file: Cell, reading: Reading) -> None:
        self.weapons: list[SheetWeapon] = []
        self.armor: list[SheetArmor] = []
        self.belongings: list[str] = []
        self._reading, self._names = reading, Names(reading)
        for entry in entries(file["gear"], reading):
            self._add(entry["desc"])
        for entry in entries(file["property"], reading):
            self._keep(entry["desc"])

    def _add(self, described: Cell) -> None:
        path = [fold(part) for part in described.text()[: 2 * LONGEST_NAME].split(",")]
        quality = _QUALITIES.get(path[-1], Quality.RUN_OF_THE_MILL)
        if missile := next((_MISSILES[part] for part in path if part in _MISSILES), None):
            name, skill = self._names.unique(missile.name), _SKILLS.get(missile.kind)
            own = None if missile.make else quality
            self.weapons.append(
                SheetWeapon(name=name, weapon=missile.key, skill=skill, quality=own)
            )
        elif suit := next((_SUITS[part] for part in path if part in _SUITS), None):
            helmet = next(row for row in HELMETS if row.dice == suit.dice)
            places = [(helmet, ArmorLocation.HEAD, None), *((suit, *place) for place in _BODY)]
            worn = not self.armor
            self.armor += [
                SheetArmor(armor=row.key, location=location, side=side, quality=quality, worn=worn)
                for row, location, side in places
            ]
            self._reading.note(
                f"{suit.name} was taken as a whole suit, with a {helmet.name.lower()}."
            )
        else:
            self._keep(described)
            if "arms" in path or "throwing_weapons" in path:
                self._reading.note(
                    f"{quote(described.text())} names no weapon: add some to `weapons`."
                )

    def _keep(self, described: Cell) -> None:
        if name := self._reading.name(described):
            self.belongings.append(name)
