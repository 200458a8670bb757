"""The traits that change a character's derived numbers."""

from collections.abc import Iterable

from emberwheel.base.text import fold
from emberwheel.rules.characters.character import MOST_ADJUSTMENT, Character
from emberwheel.rules.characters.rows import TRAITS, TraitRow

_BY_NAME = {spelling: row for row in TRAITS for spelling in (row.key, fold(row.name))}
_NUMBERS = "health", "circles", "hesitation", "stride"


def known_trait(name: str) -> TraitRow | None:
    return _BY_NAME.get(fold(name))


def changes_of(trait: TraitRow) -> dict[str, int]:
    """What a trait adds to each field of `adjust`. Most traits add nothing."""
    return {number: change for number in _NUMBERS if (change := getattr(trait, number))}


def known_traits(names: Iterable[str]) -> list[TraitRow]:
    """The rows of the traits that are known, each once."""
    return [*{row.key: row for name in names if (row := known_trait(name))}.values()]


def adjusting_traits(names: Iterable[str]) -> list[TraitRow]:
    """The known traits that count only through `adjust`."""
    return [row for row in known_traits(names) if changes_of(row)]


def unapplied_traits(character: Character) -> list[TraitRow]:
    """The known traits that derivation passes over, less those that `adjust` plainly holds."""
    traits = [row for row in known_traits(character.traits) if not row.built_in]
    held = {
        number
        for number in _NUMBERS
        if getattr(character.adjust, number) == sum(getattr(row, number) for row in traits)
    }
    return [row for row in traits if not (changes_of(row) and held.issuperset(changes_of(row)))]


def unapplied_note(trait: TraitRow) -> str:
    return f"Derivation does not apply the trait {trait.name}. {trait.text}"


def with_traits(character: Character) -> Character:
    """The character with their adjusting traits moved from `traits` into `adjust`.

    Since the names go, doing it twice changes nothing more.
    """
    moved = adjusting_traits(character.traits)
    if not moved:
        return character
    totals = {}
    for number in _NUMBERS:
        total = getattr(character.adjust, number) + sum(getattr(row, number) for row in moved)
        totals[number] = max(-MOST_ADJUSTMENT, min(total, MOST_ADJUSTMENT))
    others = tuple(name for name in character.traits if known_trait(name) not in moved)
    adjust = character.adjust.model_copy(update=totals)
    return character.model_copy(update={"traits": others, "adjust": adjust})
