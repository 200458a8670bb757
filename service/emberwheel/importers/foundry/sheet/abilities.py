"""Stats, attributes and skills."""

from collections.abc import Iterator

from emberwheel.base.text import fold, quote
from emberwheel.dice.rating import Rating, Shade
from emberwheel.importers.cells import Cell
from emberwheel.importers.foundry.sheet.items import Item, ItemReader, Json, Written, letter
from emberwheel.importers.reading import ATTRIBUTES, STATS, TESTED, Reading
from emberwheel.rules.advancement.difficulty import MOST_LOGGED, Logged
from emberwheel.rules.advancement.rows import PRACTICE
from emberwheel.rules.artha.spends import Artha
from emberwheel.rules.characters.attributes import HIGHEST
from emberwheel.rules.characters.skills import BUILT_IN, SkillList, is_training
from emberwheel.rules.testing.abilities import EXPONENT, SKILLS, Kind
from emberwheel.rules.testing.rows import RULES_EXCEPTIONS
from emberwheel.sheets.abilities import SheetAbility
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.hindrances import ARMOR_TRAINING
from emberwheel.sheets.opening import DERIVED_NAMES
from emberwheel.sheets.reading import named
from emberwheel.sheets.sheet import Sheet

SLOTS = "custom1", "custom2"
_TAXED = "will", "forte", "resources"
_LONGEST_ROOT = 30
_CATEGORIES = {row.key.replace("_", ""): row.key for row in PRACTICE if row.kind == "skill"}


def read_artha(fields: Cell) -> Artha:
    """A purse, or the tallies of what was spent on an ability."""
    fate, persona, deeds = (fields[each].whole(0, MOST_TALLIED, 0) for each in Artha.model_fields)
    return Artha(fate=fate, persona=persona, deeds=deeds)


def slot_names(actor: Cell, reading: Reading) -> tuple[str, ...]:
    return tuple(reading.name(actor[slot]["name"], _LONGEST_ROOT) for slot in SLOTS)


def read_abilities(actor: Cell, items: ItemReader, skills: SkillList) -> list[SheetAbility]:
    reading, top = items.reading, HIGHEST["top"]
    abilities = [_read_standard(key, kind, actor, reading) for key, kind in TESTED.items()]
    taken, roots = {*TESTED, *DERIVED_NAMES, ""}, {key: key.title() for key in STATS}
    for slot, name in zip(SLOTS, slot_names(actor, reading), strict=True):
        roots[slot] = name
        if fold(name) not in taken and actor[slot]["exp"].whole(0, top, 0):
            kind = Kind.FAITH if fold(name) == Kind.FAITH else Kind.ATTRIBUTE
            abilities.append(_entry(name, kind, _rating(actor[slot], top, reading), actor[slot]))
            taken.add(fold(name))
        elif name:
            reading.note(f"Left behind: the attribute {quote(name)}, which is unrated or repeated.")

    def read_skill(item: Item) -> SheetAbility:
        if fold(item.name) in taken:
            raise item.fields.refusal("has the name of another ability: rename it.")
        skill = _read_skill(item, roots, skills, reading)
        taken.add(fold(item.name))
        return skill

    abilities += items.read("skill", read_skill)
    if actor["settings"]["armorTrained"].flag():
        _train_in_armor(abilities)
    return abilities


def _read_standard(key: str, kind: Kind, actor: Cell, reading: Reading) -> SheetAbility:
    name, fields = key.title(), actor[key]
    rating = None
    if kind not in ATTRIBUTES:
        fields["exp"].whole(1, EXPONENT["top"])
        rating = _rating(fields, EXPONENT["top"], reading)
    elif fields["exp"].whole(0, HIGHEST["top"], 0) or (
        kind is Kind.RESOURCES and fields["exp"].filled
    ):
        rating = _rating(fields, HIGHEST["top"], reading)
    else:
        reading.note(f"{name} is not filled in, so it has its starting value.")
    tax = actor[f"{key}Tax"].whole(0, HIGHEST["top"], 0) if key in _TAXED else 0
    if rating and tax > rating.exponent:
        reading.note(f"{name} has {tax} tax, which was cut to its exponent of {rating.exponent}.")
        tax = rating.exponent
    return _entry(name, kind, rating, fields).model_copy(update={"tax": tax})


def _read_skill(
    item: Item, roots: dict[str, str], skills: SkillList, reading: Reading
) -> SheetAbility:
    name, fields = item
    known, learning = skills.find(name), fields["learning"].flag()
    training = fields["training"].flag() or is_training(name)
    rating = None
    if not (learning or training):
        if fields["exp"].whole(0, EXPONENT["top"], 0):
            rating = _rating(fields, EXPONENT["top"], reading)
        else:
            reading.note(f"The skill {quote(name)} has no exponent, so it is unopened.")
    if fields["wildFork"].flag() and fold(name) != "astrology":
        reading.note(f"Left behind: that {quote(name)} FoRKs as Astrology does.")
    magical = fields["magical"].flag() or (known and known.magical)
    rooted = [roots.get(fields[root].key()) for root in ("root1", "root2")]
    built_in = BUILT_IN.find(name)
    category = _CATEGORIES.get(fields["skilltype"].key().replace("_", ""))
    skill = {
        "roots": tuple(dict.fromkeys(filter(None, rooted))),
        "tests": fields["learningProgress"].whole(0, MOST_LOGGED, 0) if learning else 0,
        "trained": not learning if training else None,
        "category": None if built_in and built_in.category else category,
    }
    kind = Kind.MAGICAL_SKILL if magical else Kind.SKILL
    return _entry(name, kind, rating, fields).model_copy(update=skill)


def _train_in_armor(abilities: list[SheetAbility]) -> None:
    """Foundry goes by a setting, whatever the skills say."""
    if listed := named(abilities, ARMOR_TRAINING):
        learned = listed.model_copy(update={"trained": True, "tests": 0})
        abilities[abilities.index(listed)] = learned
    else:
        abilities.append(SheetAbility(name=ARMOR_TRAINING, trained=True))


def _rating(fields: Cell, top: int, reading: Reading) -> Rating:
    return Rating.of(reading.shade(fields["shade"]), fields["exp"].whole(0, top))


def _entry(name: str, kind: Kind, rating: Rating | None, fields: Cell) -> SheetAbility:
    routine, difficult, challenging = (
        fields[each].whole(0, MOST_LOGGED, 0) for each in ("routine", "difficult", "challenging")
    )
    open_ended = fields["open"].flag()
    is_unusual = fields["open"].filled and open_ended != RULES_EXCEPTIONS[kind].open_ended
    return SheetAbility(
        name=name,
        ability=rating,
        kind=kind,
        logged=Logged(routine=routine, difficult=difficult, challenging=challenging),
        spent=read_artha(fields),
        open_ended=open_ended if is_unusual else None,
    )


def slots_of(sheet: Sheet) -> dict[str, str]:
    """The name in each of the actor's two slots for attributes such as Faith."""
    held = sheet.foundry.attributes if sheet.foundry else ()
    slots = {slot: name for slot, name in zip(SLOTS, held, strict=False) if name}
    taken = {*TESTED, *map(fold, slots.values())}
    waiting = [
        e.name for e in sheet.abilities if e.kind not in SKILLS and fold(e.name) not in taken
    ]
    free = [slot for slot in SLOTS if slot not in slots]
    return slots | dict(zip(free, waiting, strict=False))


def write_abilities(sheet: Sheet) -> Json:
    """The actor's own fields."""
    fields: Json = {}
    for each in sheet.abilities:
        if (key := fold(each.name)) in TESTED:
            fields[key] = _state(each)
        if key in _TAXED:
            fields[f"{key}Tax"] = each.tax
    for slot, name in slots_of(sheet).items():
        held = named(sheet.abilities, name)
        if held and held.kind not in SKILLS and fold(name) not in TESTED:
            fields[slot] = {"name": held.name, **_state(held)}
        else:
            fields[slot] = {"name": name, "exp": None}
    return fields


def write_skills(sheet: Sheet) -> Iterator[Written]:
    keys = {key: key for key in STATS} | {fold(n): slot for slot, n in slots_of(sheet).items()}
    for skill in sheet.abilities:
        if skill.kind not in SKILLS or fold(skill.name) in TESTED:
            continue
        # Foundry cannot work out a skill that has no first root.
        roots = [keys[key] for key in map(fold, skill.roots) if key in keys] or ["perception"]
        known = BUILT_IN.find(skill.name)
        category = skill.category or (known and known.category) or "special"
        definition = {
            "root1": roots[0],
            "root2": "".join(roots[1:]),
            "skilltype": fold(category).replace("_", ""),
            "magical": skill.kind is Kind.MAGICAL_SKILL,
            "training": skill.trained is not None,
            "wildFork": fold(skill.name) == "astrology",
        }
        learning = skill.ability is None and not skill.trained
        progress = {"learning": learning, "learningProgress": skill.tests}
        yield Written("skill", skill.name, definition, _state(skill) | progress)


def _state(entry: SheetAbility) -> Json:
    open_ended = entry.open_ended
    if open_ended is None:
        open_ended = RULES_EXCEPTIONS[entry.kind or Kind.SKILL].open_ended
    rating = entry.ability or Rating.of(Shade.BLACK, 1)  # What Foundry gives an unopened skill.
    rated = {"exp": rating.exponent, "shade": letter(rating.shade), "open": open_ended}
    return rated | dict(entry.logged) | dict(entry.spent)
