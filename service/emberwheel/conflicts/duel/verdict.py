"""Who has won a duel, and what they must concede."""

from collections.abc import Sequence

from emberwheel.conflicts.course import ruled_number
from emberwheel.conflicts.state import Compromise, ConflictOutcome, ConflictSide, Overrides
from emberwheel.play.core.scene import Scene
from emberwheel.tables.rulebook import Rule

DUEL_ENDING = Rule("duel.ending")
BOTH_FALL = Rule("duel.tie")
NO_COMPROMISE = Rule("duel.no_compromise")
COMPROMISE = Rule("duel.compromise")


def body_of(side: ConflictSide) -> int:
    assert side.body is not None, "a duel's state was checked"
    return side.body


def lead_of(sides: Sequence[ConflictSide]) -> int:
    return body_of(sides[0]) - body_of(sides[1])


def outcome_of(
    scene: Scene, sides: Sequence[ConflictSide], overrides: Overrides
) -> ConflictOutcome | None:
    standing = [side for side in sides if body_of(side) > 0]
    if len(standing) == len(sides):
        return None
    if not standing:
        scene.working.append(BOTH_FALL.step("Both bodies of argument fall: a tie", "outcome"))
        return ConflictOutcome(compromise=Compromise.NONE)
    [winner] = standing
    name, left, start = scene.person(winner.who).name, body_of(winner), winner.start or 0
    compromise = _compromise(left, start, overrides)
    rule = NO_COMPROMISE if compromise is Compromise.NONE else COMPROMISE
    scene.working += [
        DUEL_ENDING.step(f"{name} wins", "outcome"),
        rule.step(f"{left} of {start} is left: {_owed(compromise)}", "outcome"),
    ]
    return ConflictOutcome(winner=winner.who, compromise=compromise)


def standings(scene: Scene, sides: Sequence[ConflictSide], outcome: ConflictOutcome | None) -> str:
    """The end of a summary."""
    bodies = ", ".join(f"{scene.person(side.who).name} {side.body}" for side in sides)
    told = f"Bodies of argument: {bodies}"
    if outcome is None:
        return told
    if outcome.winner is None:
        return f"{told}. The duel is a tie"
    return f"{told}. {scene.person(outcome.winner).name} wins, with {_owed(outcome.compromise)}"


def _compromise(left: int, start: int, overrides: Overrides) -> Compromise:
    def number(name: str) -> int:
        return ruled_number(COMPROMISE, name, overrides)

    if left >= start:
        return Compromise.NONE
    if left <= number("major_points") or 100 * left <= number("major_percent") * start:
        return Compromise.MAJOR
    if 100 * (start - left) >= number("middling_percent") * start:
        return Compromise.MIDDLING
    return Compromise.MINOR


def _owed(compromise: Compromise | None) -> str:
    return "no compromise" if compromise is Compromise.NONE else f"a {compromise} compromise"
