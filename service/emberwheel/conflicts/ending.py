"""Breaks off a conflict that nobody has won."""

from emberwheel.conflicts.course import ConflictRequest, ConflictResult, gather_state
from emberwheel.conflicts.state import Compromise, ConflictKind, ConflictOutcome
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.scene import Scene


def _gather(request: ConflictRequest, gathering: Gathering) -> None:
    gather_state(request.state, request.state.kind, gathering)


@moment(_gather)
def end_conflict(request: ConflictRequest, scene: Scene) -> ConflictResult:
    """Break off a duel or a Fight with no winner, and log the tests that it earned."""
    state = request.state
    compromise = Compromise.NONE if state.kind is ConflictKind.DUEL else None
    outcome = ConflictOutcome(compromise=compromise, broken_off=True)
    names = " and ".join(scene.person(side.who).name for side in state.sides)
    ended = state.model_copy(update={"outcome": outcome})
    return ConflictResult.leaving(scene, ended, f"{names} break off their {state.kind}")
