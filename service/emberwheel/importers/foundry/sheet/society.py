"""Reputations, affiliations, relationships, belongings, Beliefs and Instincts."""

from collections.abc import Iterator

from emberwheel.base.text import quote
from emberwheel.importers.foundry.items import fields_of
from emberwheel.importers.foundry.sheet.items import Item, ItemReader, Written
from emberwheel.importers.reading import Reading
from emberwheel.importers.sheet_lists import Names, fitted
from emberwheel.rules.advancement.difficulty import MOST_LOGGED
from emberwheel.sheets.sheet import Sheet
from emberwheel.sheets.society import Affiliation, Contact, Reputation
from emberwheel.sheets.writing import room_in

PROSE = "belief", "instinct"
_LONGEST_PROSE = 500
_MOST_DICE = 10
_TIES = "forbidden", "immediateFamily", "otherFamily", "romantic", "hateful", "enmity"


def read_reputations(items: ItemReader) -> list[Reputation]:
    def read(item: Item) -> Reputation:
        return Reputation(name=item.name, dice=_dice(item), infamous=item.fields["infamous"].flag())

    return items.read("reputation", read, Names(items.reading))


def read_affiliations(items: ItemReader) -> list[Affiliation]:
    def read(item: Item) -> Affiliation:
        return Affiliation(name=item.name, dice=_dice(item))

    return items.read("affiliation", read, Names(items.reading))


def _dice(item: Item) -> int:
    return item.fields["dice"].whole(0, _MOST_DICE, 0)


def read_contacts(items: ItemReader) -> list[Contact]:
    reading = items.reading
    return items.read("relationship", lambda item: _contact(item, reading), Names(reading))


def _contact(item: Item, reading: Reading) -> Contact:
    progress = item.fields["buildingProgress"]
    if isinstance(progress.value, list):  # As older versions stored it.
        progress = progress.at(0)
    if any(item.fields[tie].flag() for tie in _TIES):
        reading.note(f"Left behind: what sort of relationship {quote(item.name)} is.")
    sought, building = progress.whole(0, MOST_LOGGED, 0), item.fields["building"].flag()
    return Contact(name=item.name, sought=sought, relationship=not building)


def read_belongings(items: ItemReader) -> list[str]:
    return items.read("possession", lambda item: item.name)


def read_prose(kind: str, items: ItemReader) -> tuple[str, ...]:
    """Beliefs or Instincts. Blank ones are linked too, so that a new one has a place to go."""
    texts = [
        (items.reading.prose(fields_of(item)["text"], _LONGEST_PROSE), item)
        for item in items.of_type(kind)
    ]
    written = fitted(f"{kind}s", [text for text, _ in texts if text], items.place)
    for place, (_, item) in enumerate(sorted(texts, key=lambda pair: not pair[0]), 1):
        items.link(kind, _line(kind, place), item)
    return written


def _line(kind: str, place: int) -> str:
    return f"{kind.title()} {place}"


def write_society(sheet: Sheet) -> Iterator[Written]:
    for known in sheet.reputations:
        yield Written(
            "reputation", known.name, {}, {"dice": known.dice, "infamous": known.infamous}
        )
    for group in sheet.affiliations:
        yield Written("affiliation", group.name, {}, {"dice": group.dice})
    for person in sheet.contacts:
        state = {"building": not person.relationship, "buildingProgress": person.sought}
        yield Written("relationship", person.name, {}, state)
    for name in sheet.belongings:
        yield Written("possession", name, {}, {})
    for kind, texts in zip(PROSE, (sheet.beliefs, sheet.instincts), strict=True):
        blanks = [""] * (room_in(f"{kind}s") - len(texts))
        for place, text in enumerate([*texts, *blanks], 1):
            if len(text) < _LONGEST_PROSE:
                yield Written(kind, _line(kind, place), {}, {"text": text})
            else:  # It may be the start of a longer one.
                yield Written(kind, _line(kind, place), {"text": text}, {})


def is_blank(item: Written) -> bool:
    return item.type in PROSE and item.state.get("text") == ""
