import copy
import pickle
from typing import Annotated

import jsonschema
import pytest
from pydantic import TypeAdapter, ValidationError

from emberwheel.dice.rating import Exponent, Rating, Shade, Stat

STAT = TypeAdapter(Stat)


@pytest.mark.parametrize(
    ("written", "read"),
    [("B4", "B4"), ("b4", "B4"), (" G 5", "G5"), ("w10 ", "W10"), ("4", "B4"), (4.0, "B4")],
)
def test_a_rating_is_read_leniently(written, read):
    assert STAT.validate_python(written) == read


@pytest.mark.parametrize(
    "written",
    ["", "B", "X4", "B0", "B11", "B04", "4B", "B4\n", "B٤", " " * 15 + "B4", True, 4.5, [4]],
)
def test_anything_else_is_refused_with_the_limits(written):
    with pytest.raises(ValidationError, match="from 1 to 10"):
        STAT.validate_python(written)


@pytest.mark.parametrize(("least", "most"), [(1, 10), (0, 20), (1, 16), (1, 100), (7, 35)])
def test_the_published_schema_allows_just_what_is_read(least, most):
    adapter = TypeAdapter(Annotated[Rating, Exponent(least, most)])
    schema = jsonschema.Draft202012Validator(adapter.json_schema())
    for number in range(-1, 112):
        for written in (number, f"{number}", f" g {number} "):
            assert schema.is_valid(written) == (least <= number <= most)
            if schema.is_valid(written):
                assert adapter.validate_python(written).exponent == number
            else:
                with pytest.raises(ValidationError):
                    adapter.validate_python(written)


def test_a_result_holds_a_plain_string():
    adapter = TypeAdapter(Rating)
    assert adapter.dump_json(adapter.validate_python("w210")) == b'"W210"'
    jsonschema.validate("W210", adapter.json_schema(mode="serialization"))


def test_a_rating_survives_copying():
    rating = Rating.of(Shade.GRAY, 5)
    for twin in (copy.deepcopy(rating), pickle.loads(pickle.dumps(rating))):
        assert (twin, twin.shade, twin.exponent) == ("G5", Shade.GRAY, 5)
