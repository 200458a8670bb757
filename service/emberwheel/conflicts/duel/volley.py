"""One volley of a Duel of Wits."""

from emberwheel.base.models import Model
from emberwheel.base.text import one_line, plural
from emberwheel.conflicts.course import gather_state, next_volley
from emberwheel.conflicts.duel.effects import Impact, impact_of
from emberwheel.conflicts.duel.options import DuelResult
from emberwheel.conflicts.duel.pools import CARRY_OVER, Voice, roll_both
from emberwheel.conflicts.duel.rows import cell_of
from emberwheel.conflicts.duel.speakers import gather_speaker, is_down
from emberwheel.conflicts.duel.speeches import (
    DISMISS,
    DuelVolleyRequest,
    check_duel,
    read_speeches,
)
from emberwheel.conflicts.duel.state import MOST_CARRIED
from emberwheel.conflicts.duel.verdict import body_of, lead_of, outcome_of, standings
from emberwheel.conflicts.earning import hold_tests, merge_splits
from emberwheel.conflicts.sides import check_helpers
from emberwheel.conflicts.state import ConflictKind, ConflictSide
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.scene import Scene
from emberwheel.play.steel import force_steel, gather_steel
from emberwheel.rules.testing.abilities import Kind
from emberwheel.tables.rulebook import Rule

DUEL_CELLS = Rule("duel.matrix")
TOGETHER = Rule("duel.together")
INCITE = Rule("duel.incite")
DISMISS_CANCELLED = Rule("duel.dismiss_cancelled")
ONE_LOST_VOLLEY = Rule("duel.one_lost_volley")
LAST_STEEL = Rule("duel.last_steel")


class PlayedSpeech(Model):
    """What came of one side's action."""

    who: str
    """The `id` of the side's sheet."""
    action: str
    """The action that was played."""
    scripted: str | None
    """The action that was sent. Null if none was."""
    replaced: bool
    """Whether `hesitate` was played in place of what was sent."""
    cancelled: bool
    """Whether an Obfuscate cancelled it. A special action that was cancelled has no effect."""
    damage: int
    """What it took off the other side's body of argument."""


class DuelVolleyResult(DuelResult):
    actions: list[PlayedSpeech]
    """Each side's action, in the order of the state's `sides`."""


def _gather(request: DuelVolleyRequest, gathering: Gathering) -> None:
    state = request.state
    readers = gather_state(state, ConflictKind.DUEL, gathering)
    check_duel(state)
    by_id = {side.who: reader for side, reader in zip(state.sides, readers, strict=True)}
    speeches = read_speeches(request, lambda who: by_id[who].sheet)
    for speech, other in zip(speeches, reversed(speeches), strict=True):
        reader = by_id[speech.side.who]
        gather_speaker(reader, speech.chosen_from)
        if speech.roll:
            gathering.roll(speech.roll, at=speech.at)
        elif speech.row.key == "special":
            gathering.check_able(reader, Kind.SKILL, f"{speech.at}/who")
        if other.row.key == "incite":
            gather_steel(reader)
    check_helpers([*by_id], [(each.roll, each.at) for each in speeches if each.roll])


@moment(_gather, Part.ACTION, Part.DEFENSE, Part.ATTACK, Part.STEEL)
def play_duel_volley(request: DuelVolleyRequest, scene: Scene) -> DuelVolleyResult:
    """Play one volley of a Duel of Wits: both sides' actions, and all that follows from them."""
    state = request.state
    voices = _speak(request, scene)
    first, second = voices
    dealt = {
        first: impact_of(first, second, scene.working),
        second: impact_of(second, first, scene.working),
    }
    taken = {first: dealt[second], second: dealt[first]}
    if all(impact.damage for impact in dealt.values()):
        scene.working.append(TOGETHER.step("Both sides' damage lands together", "state"))

    struck = {voice: _struck(voice, taken[voice], scene) for voice in voices}
    outcome = outcome_of(scene, list(struck.values()), state.overrides)
    told = [_told(voice, taken[voice], dealt[voice]) for voice in voices]
    for voice in voices:
        if _loses_next_volley(voice, taken[voice], outcome is not None, scene):
            struck[voice] = struck[voice].model_copy(update={"hesitates": True})
            told.append(f"{voice.person.name} loses the next volley")

    seated = sorted(voices, key=lambda voice: voice.speech.side is not state.sides[0])
    sides = tuple(struck[voice] for voice in seated)
    played = state.model_copy(update={"sides": sides, "outcome": outcome})
    return DuelVolleyResult.leaving(
        scene,
        next_volley(played, request.seals),
        ". ".join([*told, standings(scene, sides, outcome)]),
        lead=lead_of(sides),
        actions=[_played(voice, taken[voice], dealt[voice]) for voice in seated],
    )


def _speak(request: DuelVolleyRequest, scene: Scene) -> tuple[Voice, Voice]:
    one, other = read_speeches(request, lambda who: scene.person(who).facts)
    first = Voice(scene, one, cell_of(one.row.key, other.row.key))
    second = Voice(scene, other, cell_of(other.row.key, one.row.key))
    meeting = f"{one.row.name} ({first.cell}) meets {other.row.name} ({second.cell})"
    scene.working += [*one.notes, *other.notes, DUEL_CELLS.step(meeting, "rolls")]
    hold_tests(scene)
    roll_both(scene, first, second, request.state.overrides)
    merge_splits(scene)
    return first, second


def _struck(voice: Voice, taken: Impact, scene: Scene) -> ConflictSide:
    """A side after the other's action, with what it carried in used up or lapsed."""
    side = voice.speech.side
    waiting = 0 if voice.rolls else side.waiting_dice
    if not voice.rolls and (waiting or side.next_dice or side.next_obstacle):
        text = f"{voice.person.name} does not roll: only an Incite's dice are kept"
        scene.working.append(CARRY_OVER.step(text, "state"))
    return ConflictSide(
        who=side.who,
        body=body_of(side) - taken.damage,
        start=side.start,
        next_dice=taken.next_dice,
        next_obstacle=taken.next_obstacle,
        waiting_dice=min(waiting + taken.waiting_dice, MOST_CARRIED),
    )


def _loses_next_volley(voice: Voice, taken: Impact, ended: bool, scene: Scene) -> bool:
    name, working = voice.person.name, scene.working
    dismissed = voice.speech.row.key == "dismiss" and not ended
    if dismissed:
        rule = DISMISS_CANCELLED if taken.cancels else DISMISS
        working.append(rule.step(f"{name}'s Dismiss costs the next volley", "state"))
    if not taken.forces_steel:
        return dismissed
    if ended or is_down(voice.person.facts):
        working.append(
            LAST_STEEL.step(f"{name} has no volley to lose, and tests no Steel", "rolls")
        )
        return dismissed
    if dismissed:
        working.append(ONE_LOST_VOLLEY.step(f"{name} loses one volley at most", "state"))
    shaken = force_steel(scene, Roll(who=voice.person.who)).actions_hesitating > 0
    if shaken:
        working.append(INCITE.step(f"{name} fails, and loses the next volley", "state"))
    return dismissed or shaken


def _played(voice: Voice, taken: Impact, dealt: Impact) -> PlayedSpeech:
    speech = voice.speech
    return PlayedSpeech(
        who=voice.person.who,
        action=speech.row.key,
        scripted=speech.scripted,
        replaced=speech.scripted != speech.row.key,
        cancelled=taken.cancels and speech.row.key != "hesitate",
        damage=dealt.damage,
    )


def _told(voice: Voice, taken: Impact, dealt: Impact) -> str:
    speech, name = voice.speech, voice.person.name
    if speech.row.key == "hesitate":
        replaced = speech.scripted not in (None, speech.row.key)
        return f"{name} hesitates" + (", and the scripted action is replaced" if replaced else "")
    rolled = voice.opposed or voice.alone
    action = f"{name}'s {speech.row.name}" + (
        f" with {one_line(rolled.slot.name)}" if rolled else ""
    )
    if dealt.damage:
        return f"{action} takes off {dealt.damage}"
    if dealt.waiting_dice or dealt.next_dice:
        dice = plural(dealt.waiting_dice + dealt.next_dice, "die", "dice")
        return f"{action} fails, and gives away {dice}"
    if taken.cancels:
        return f"{action} is cancelled"
    if dealt.forces_steel or dealt.cancels:
        return f"{action} succeeds"
    return (
        f"{action} is made" if speech.row.key in ("avoid", "special") else f"{action} does nothing"
    )
