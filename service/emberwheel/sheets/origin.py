"""The part of a sheet that ties it to the Foundry VTT actor that it was imported from."""

import re
from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Flag, Text
from emberwheel.base.models import Model

FOUNDRY_ID = re.compile("[A-Za-z0-9]{1,16}")
_DIGEST = "[0-9a-f]{11}"
_Link = Annotated[str, Text(25, 40, f"^{_DIGEST}:{FOUNDRY_ID.pattern}:{_DIGEST}$")]


class FoundryOrigin(Model):
    """What an export needs to know of the actor. Import writes it: leave it as it is."""

    npc: Flag = False
    """Whether the actor is an NPC, which has other fields than a character."""
    attributes: Annotated[tuple[Annotated[str, Text(0, 30)], ...], Field(max_length=2)] = ()
    """The names in the actor's two slots for attributes such as Faith."""
    heading: Annotated[str, Text(0, 11)] = ""
    """A digest of the name and stock as they were imported."""
    items: Annotated[tuple[_Link, ...], Field(max_length=830)] = ()
    """For each item: a digest of its name, its id, and a digest of it as it was imported."""
