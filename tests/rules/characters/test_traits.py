import pytest

from emberwheel.rules.characters.attributes import derive_character
from emberwheel.rules.characters.character import Character, Stats
from emberwheel.rules.characters.traits import known_trait, with_traits


def character(*traits, **more):
    return Character(**dict.fromkeys(Stats.model_fields, "B4"), traits=traits, **more)


@pytest.mark.parametrize(
    ("traits", "number", "value"),
    [
        (["Lame"], "stride", 6),
        (["lame", "LAME"], "stride", 6),
        (["Lame", "Sprinter"], "stride", 7),
        (["Sickly"], "health", "B3"),
        (["Cowardly"], "hesitation", 7),
        (["Stoic", "Preternaturally Calm"], "hesitation", 3),
        (["Prince/princess Of The Blood"], "circles", "B3"),
        (["Princess of the Blood"], "circles", "B3"),
        (["Prince of the Blood"], "circles", "B3"),
        (["Gifted", "Lame"], "steel", "B4"),
        (["Hairy"], "stride", 7),
    ],
)
def test_a_known_trait_takes_effect_once(traits, number, value):
    once = with_traits(character(*traits))
    assert getattr(derive_character(once), number) == value
    assert with_traits(once) == once


def test_an_adjustment_keeps_to_its_limits():
    assert with_traits(character("Lame", adjust={"stride": -10})).adjust.stride == -10
    assert with_traits(character("Lame", adjust={"stride": 3})).adjust.stride == 2


def test_an_unknown_trait_is_not_found():
    assert known_trait("Hairy") is None


@pytest.mark.parametrize(
    ("traits", "adjust", "named"),
    [
        (["Lame", "Tough", "Hairy"], {}, ["Lame"]),
        (["Lame"], {"stride": -1}, []),
        (["Lame", "Stoic"], {"stride": -1}, ["Stoic"]),
        (["Fearless", "missing hand"], {}, ["Fearless", "Missing Hand"]),
    ],
)
def test_derivation_notes_the_known_traits_that_it_passed_over(traits, adjust, named):
    notes = derive_character(character(*traits, adjust=adjust)).notes
    assert len(notes) == len(named)
    assert all(name in note for name, note in zip(named, notes, strict=True))
