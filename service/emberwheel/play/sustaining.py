"""The spells that a caster keeps going, and the ways in which they end."""

from emberwheel.base.fields import Key
from emberwheel.base.text import key_of, one_line, quote
from emberwheel.play.core.asking import PlayRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.person import Person
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.sorcery.sustaining import DROPPING, ENDED_BY_WOUNDS, most_sustained
from emberwheel.sheets.reading import (
    hindering_wounds,
    is_incapacitated,
    is_unconscious,
    not_on_sheet,
    rating_of,
)


class PlayDropSpellRequest(PlayRequest):
    who: Key
    """The `id` of the caster's sheet."""
    spell: Key
    """The name of a spell in the sheet's `sustained`."""


class PlayDropSpellResult(PlayResult):
    sustained: list[str]
    """The spells that the caster still sustains."""


def _gather(request: PlayDropSpellRequest, gathering: Gathering) -> None:
    gathering.person(request.who).take("sustained")


@moment(_gather)
def play_drop_spell(request: PlayDropSpellRequest, scene: Scene) -> PlayDropSpellResult:
    """Let a sustained spell go."""
    caster = scene.person(request.who)
    summary = drop_spell(scene, caster, request.spell, "/spell")
    return PlayDropSpellResult.extending(scene.close(summary), sustained=caster.facts.sustained)


def drop_spell(scene: Scene, caster: Person, name: str, pointer: str) -> str:
    """Ends one casting of a spell, and says so. `sustained` must have been gathered."""
    held = [*caster.facts.sustained]
    dropped = next((each for each in held if key_of(each) == key_of(name)), None)
    if dropped is None:
        lack = f"{caster.name} is not sustaining {quote(name)}: name a spell in sustained."
        raise not_on_sheet(lack, name, held, pointer)
    held.remove(dropped)
    caster.update(sustained=tuple(held))
    summary = f"{caster.name} drops {one_line(dropped)}"
    scene.working.append(DROPPING.step(summary, "sustained"))
    return summary


def lose_spells_to_wounds(scene: Scene, caster: Person) -> None:
    """Ends the spells that a newly wounded caster can no longer hold."""
    facts = caster.facts
    most = most_sustained(rating_of(facts, "will"), hindering_wounds(facts))
    if is_incapacitated(facts) or is_unconscious(facts):
        most = 0
    if len(facts.sustained) > most:
        caster.update(sustained=facts.sustained[:most])
        text = f"{caster.name} can sustain no more than {most}"
        scene.working.append(ENDED_BY_WOUNDS.step(text, "sheets"))
