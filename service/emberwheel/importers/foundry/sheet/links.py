"""Ties each part of a sheet to the Foundry item that it came from."""

import hashlib
import json
from collections.abc import Iterator
from typing import NamedTuple

from emberwheel.base.text import fold
from emberwheel.importers.foundry.sheet.abilities import write_skills
from emberwheel.importers.foundry.sheet.armor import write_armor
from emberwheel.importers.foundry.sheet.items import ItemKey, Json, Written, keyed
from emberwheel.importers.foundry.sheet.society import write_society
from emberwheel.importers.foundry.sheet.spells import write_spells
from emberwheel.importers.foundry.sheet.traits import write_traits
from emberwheel.importers.foundry.sheet.weapons import write_weapons
from emberwheel.sheets.origin import FOUNDRY_ID
from emberwheel.sheets.sheet import Sheet

OUR_PREFIX = "Ember"
"""Begins the id of every item that an export makes."""
_DIGEST_LENGTH = 11


class Link(NamedTuple):
    id: str
    digest: str
    """Of the item's name and definition, as they were imported."""


class Links:
    """A sheet's links, each stored as `<digest of the key>:<id>:<digest of the definition>`."""

    def __init__(self, stored: tuple[str, ...]) -> None:
        parts = (each.split(":") for each in stored)
        self._links = {key: Link(id, digest) for key, id, digest in parts}
        self.ids = {link.id for link in self._links.values()}

    def find(self, key: ItemKey) -> Link | None:
        return self._links.get(digest_of(key))

    def id_for(self, key: ItemKey) -> str:
        """The linked id, or one that is the same in every export."""
        if link := self.find(key):
            return link.id
        id = OUR_PREFIX + digest_of(key)
        while id in self.ids:  # An item of ours that was renamed in Foundry has kept it.
            id = OUR_PREFIX + digest_of(id)
        return id


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:_DIGEST_LENGTH]


def definition_digest(item: Written) -> str:
    return digest_of([item.name, item.definition])


def heading_of(sheet: Sheet) -> Json:
    """The actor's name and stock, which a sheet may hold only roughly."""
    return {"name": sheet.name, "stock": sheet.stock.replace("_", " ").title()}


def items_of(sheet: Sheet, links: Links, notes: list[str]) -> Iterator[tuple[ItemKey, Written]]:
    skills = [*write_skills(sheet)]
    known = {fold(skill.name) for skill in skills}

    def skill_id(name: str | None) -> str:
        return links.id_for(("skill", fold(name), 0)) if name and fold(name) in known else ""

    return keyed(
        [
            *skills,
            *write_traits(sheet, notes),
            *write_weapons(sheet, skill_id),
            *write_armor(sheet),
            *write_spells(sheet, skill_id),
            *write_society(sheet),
        ]
    )


def link_items(sheet: Sheet, ids: dict[tuple[str, str], list[str]]) -> tuple[str, ...]:
    """The links of a sheet that has just been read from items with these ids."""
    found = {
        (*name, place): id
        for name, listed in ids.items()
        for place, id in enumerate(listed)
        if FOUNDRY_ID.fullmatch(id)
    }
    # A weapon's definition holds its skill's id, so the ids are needed before the digests.
    bare = Links(tuple(f"{digest_of(key)}:{id}:" for key, id in found.items()))
    return tuple(
        f"{digest_of(key)}:{found[key]}:{definition_digest(item)}"
        for key, item in items_of(sheet, bare, [])
        if key in found
    )
