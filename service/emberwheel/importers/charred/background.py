"""A Charred character's answers to the Health and Steel questions."""

from emberwheel.base.text import fold, quote
from emberwheel.importers.cells import Cell
from emberwheel.importers.reading import Reading
from emberwheel.rules.characters.attributes import derive_character
from emberwheel.rules.characters.character import Background, Character

_MOST_QUESTIONS = 100
# Each question is known by the words that set it apart.
_HEALTH = {
    "squalor": "squalor",
    "frail": "frail",
    "severely_wounded": "severely_wounded",
    "tortured": "tortured_and_enslaved",
    "athletic": "athletic",
    "clean_and_happy": "clean_and_happy",
}
_STEEL = {
    "severely_wounded": "severely_wounded",
    "murdered": "killed",
    "tortured": "beaten",
    "sheltered": "sheltered",
    "competitive": "competitive",
    "given_birth": "given_birth",
}
_FIGHTING_LIFEPATHS = frozenset(
    map(
        fold,
        ("Conscript", "Squire", "Knight", "Bandit", "Pirate", "Military Order", "Sword Singer"),
    )
)
_FIGHTING_SETTINGS = frozenset(
    fold(f"{name} Subsetting")
    for name in ("Professional Soldier", "Black Legion", "Dwarven Host", "Protector")
)


def read_background(
    questions: Cell, lifepaths: list[Cell], burned: Character, reading: Reading
) -> Character:
    """The character with their background. Health and Steel each follow their own answers."""
    health = _yeses(questions["Health"], _HEALTH, reading)
    steel = _yeses(questions["Steel"], _STEEL, reading)
    if any(map(_is_fighting, lifepaths)):
        steel.add("soldier")
    # Charred asks twice about wounds and torture, and `background` has room for one answer.
    character = _answering(burned, health | (steel - {"severely_wounded"}))
    wanted = derive_character(_answering(burned, steel)).steel.exponent
    if change := wanted - derive_character(character).steel.exponent:
        reading.note(
            "The Health and Steel answers about wounds or torture differ. Steel follows its own, "
            f"by an adjustment of {change:+}."
        )
        adjust = character.adjust.model_copy(update={"steel": change})
        return character.model_copy(update={"adjust": adjust})
    return character


def _yeses(questions: Cell, known: dict[str, str], reading: Reading) -> set[str]:
    yeses = set()
    for entry in questions.items(_MOST_QUESTIONS):
        if not entry["answer"].flag():
            continue
        asked = entry["question"].key()
        if flag := next((flag for words, flag in known.items() if words in asked), None):
            yeses.add(flag)
        else:
            reading.note(f"The question {quote(entry['question'].text())} is unknown: left out.")
    return yeses


def _is_fighting(lifepath: Cell) -> bool:
    setting, name = lifepath.at(0).key(), lifepath.at(1).key()
    return setting in _FIGHTING_SETTINGS or name in _FIGHTING_LIFEPATHS


def _answering(character: Character, yeses: set[str]) -> Character:
    return character.model_copy(update={"background": Background(**dict.fromkeys(yeses, True))})
