"""The base of every request and result."""

from emberwheel.base.models import Model


def test_a_model_is_built_on_first_use_and_so_are_its_parts():
    class Blade(Model):
        length: int

    class Rack(Model):
        blades: tuple[Blade, ...] | None = None

    assert not (Rack.__pydantic_complete__ or Blade.__pydantic_complete__)
    assert Rack().blades is None
    assert Blade.__pydantic_complete__
