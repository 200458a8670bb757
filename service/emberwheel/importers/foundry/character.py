"""Reads an actor exported from Foundry VTT's Burning Wheel system."""

from emberwheel.base.text import quote
from emberwheel.dice.rating import Rating
from emberwheel.importers.cells import Cell
from emberwheel.importers.files import not_a_character
from emberwheel.importers.foundry.items import Items, fields_of
from emberwheel.importers.foundry.wounds import read_npc_track, read_track
from emberwheel.importers.reading import ATTRIBUTES, STATS, Reading
from emberwheel.rules.characters.attributes import DerivedCharacter, derive_character
from emberwheel.rules.characters.character import Averaged, Character
from emberwheel.rules.testing.abilities import EXPONENT, Kind

_HIGHEST_ATTRIBUTE = 20
_HIGHEST_NUMBER = 100
_ROUNDING = {"roundUpReflexes": Averaged.REFLEXES, "roundUpMortalWound": Averaged.MORTAL_WOUND}


def read_foundry(actor: Cell, reading: Reading) -> tuple[Character, DerivedCharacter]:
    sheet = fields_of(actor)
    is_npc = is_npc_actor(actor)
    stats = {name: _rating(sheet[name], 1, EXPONENT["top"], reading) for name in STATS}
    items = Items(actor["items"], reading)
    round_up = read_rounding(sheet)
    stock, traits = reading.stock(sheet["stock"]), [*reading.traits.values()]
    character = Character.model_validate(
        {**stats, "stock": stock, "traits": traits, "round_up": round_up}
    )
    derived = derive_character(character)
    for note in derived.notes:
        reading.note(note)
    reading.note(
        "Foundry stores no background answers or resource points, and attributes advance in "
        "play. So the stored Health, Steel, Circles and Resources, which `abilities` keeps, may "
        "rightly differ from those derived."
    )
    for name, kind in STATS.items():
        items.add_ability(name.capitalize(), stats[name], kind, sheet[name], sheet[f"{name}Tax"])
    for kind in ATTRIBUTES:
        rating = _attribute(sheet[kind], kind, getattr(derived, kind), reading)
        items.add_ability(kind.capitalize(), rating, kind, sheet[kind], sheet[f"{kind}Tax"])
    items.add_skills(stats | _add_custom_attributes(sheet, items, reading))
    items.add_spells()
    _compare_numbers(sheet, derived, is_npc, reading)
    if is_npc:
        read_npc_track(sheet["ptgs"], derived.ptgs, reading)
    else:
        read_track(sheet["ptgs"], sheet["settings"], derived.ptgs, reading)
    return character, derived


def _check_game(sheet: Cell) -> None:
    """Other games share a stat's name or two, and a damaged file may lack one or two."""
    stats = [sheet[name].value for name in STATS]
    if sum(1 for stat in stats if isinstance(stat, dict) and "exp" in stat) < len(STATS) // 2:
        reason = "It lacks Burning Wheel's stats, so it may be an item or another game's actor"
        raise not_a_character(reason, sheet.pointer)


def read_rounding(sheet: Cell) -> tuple[Averaged, ...]:
    return tuple(each for key, each in _ROUNDING.items() if sheet["settings"][key].flag())


def is_npc_actor(actor: Cell) -> bool:
    """Refuses an actor that is neither an NPC nor a character."""
    _check_game(fields_of(actor))
    kind = actor["type"]
    if kind.key() not in ("character", "npc"):
        found = quote(kind.text()) if kind.filled else "not filled in"
        raise kind.refusal(f"is {found}: export an actor of type character or npc.")
    return kind.key() == "npc"


def _rating(ability: Cell, least: int, most: int, reading: Reading) -> Rating:
    exponent = ability["exp"].whole(least, most)
    return Rating.of(reading.shade(ability["shade"]), exponent)


def _attribute(ability: Cell, kind: Kind, derived: Rating, reading: Reading) -> Rating:
    """The rating to play with: the stored one, where that can be tested."""
    name = kind.capitalize()
    if not ability["exp"].filled:
        reading.note(f"{name} is not filled in, so `abilities` has the derived {derived}.")
        return derived
    stored = _rating(ability, 0, _HIGHEST_ATTRIBUTE, reading)
    reading.compare(f"/{kind}", stored, derived)
    if stored.exponent or kind is Kind.RESOURCES:
        return stored
    reading.note(f"{name} is stored as 0, so `abilities` has the derived {derived}.")
    return derived


def _add_custom_attributes(sheet: Cell, items: Items, reading: Reading) -> dict[str, Rating]:
    """Faith, Greed and the like, by the key that a skill's root names them with."""
    ratings = {}
    for key in ("custom1", "custom2"):
        ability = sheet[key]
        if not (name := reading.name(ability["name"])):
            continue
        if not ability["exp"].whole(0, _HIGHEST_ATTRIBUTE, blank=0):
            reading.note(f"The attribute {quote(name)} has no exponent, and was left out.")
            continue
        ratings[key] = _rating(ability, 1, _HIGHEST_ATTRIBUTE, reading)
        kind = Kind.FAITH if ability["name"].key() == Kind.FAITH else Kind.ATTRIBUTE
        items.add_ability(name, ratings[key], kind, ability)
    return ratings


def _compare_numbers(
    sheet: Cell, derived: DerivedCharacter, is_npc: bool, reading: Reading
) -> None:
    if is_npc and sheet["reflexes"].filled:
        exponent = sheet["reflexes"].whole(0, _HIGHEST_NUMBER)
        stored = Rating.of(reading.shade(sheet["reflexesShade"]), exponent)
        reading.compare("/reflexes", stored, derived.reflexes)
    for name in ("hesitation", "stride") if is_npc else ("stride",):
        if sheet[name].filled:
            number = sheet[name].whole(0, _HIGHEST_NUMBER)
            reading.compare(f"/{name}", number, getattr(derived, name))
