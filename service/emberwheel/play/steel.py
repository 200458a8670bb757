"""The Steel test, whether it is asked for or forced by a wound."""

from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.base.errors import AgainstTheRules
from emberwheel.base.text import plural
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering, Reader
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.society.steel import NO_STEEL, Conditions, face_fear, hesitation_without_dice
from emberwheel.rules.testing.building import NO_DICE
from emberwheel.sheets.reading import attributes_of

STEEL = "Steel"


class SteelRoll(Roll):
    conditions: Conditions = ()
    """Rows of the `steel_conditions` table, such as `shot_at`."""


class PlaySteelRequest(SteelRoll, RollingRequest):
    pass


class PlaySteelResult(PlayResult):
    passed: bool
    """Whether the character keeps their nerve."""
    actions_hesitating: int
    """The actions lost to hesitation."""


class Nerve(NamedTuple):
    actions_hesitating: int
    summary: str


def gather_steel(reader: Reader) -> None:
    """For someone who may be made to test Steel."""
    reader.attributes()
    reader.may_roll(STEEL)


def _gather(request: PlaySteelRequest, gathering: Gathering) -> None:
    request.check_is_of(STEEL)
    gathering.roll(request, STEEL).attributes()


@moment(_gather, Part.STEEL)
def play_steel(request: PlaySteelRequest, scene: Scene) -> PlaySteelResult:
    """Test a character's Steel against their hesitation."""
    actions, summary = force_steel(scene, request, request.conditions)
    return PlaySteelResult.extending(
        scene.close(summary), passed=not actions, actions_hesitating=actions
    )


def force_steel(scene: Scene, roll: Roll, conditions: Sequence[str] = ()) -> Nerve:
    turn = scene.begin(roll, Part.STEEL, STEEL)
    hesitation = attributes_of(turn.person.facts).hesitation
    try:
        with turn.pointing():
            test = face_fear(turn.attempt, hesitation, conditions, turn.dice)
    except AgainstTheRules as refusal:
        if refusal.members["rule"] != NO_DICE.id:
            raise
        actions = hesitation_without_dice(turn.attempt, hesitation, conditions)
        text = (
            f"{turn.person.name} has no Steel left, and hesitates for {plural(actions, 'action')}"
        )
        scene.working.append(NO_STEEL.step(text, "actions_hesitating", actions))
        return Nerve(actions, text)
    scene.record(turn, test)
    return Nerve(test.actions_hesitating, scene.rolls[-1].summary)
