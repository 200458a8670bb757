"""Naming the stat that pays for a failed treatment or recovery."""

from typing import Annotated

from emberwheel.base.fields import Key, Whole
from emberwheel.play.core.asking import PlayRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.injuries import OwedLoss, lose_dice, owed_by, unnamed_losses
from emberwheel.rules.advancement.difficulty import EMPTY_LOG
from emberwheel.rules.wounds.losses import LOSS_LIMITS, LOSS_TIMING
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.hurts import LostStat
from emberwheel.sheets.reading import name_of, named


class NameLossRequest(PlayRequest):
    who: Key
    """The `id` of the sheet that owes a loss."""
    stat: LostStat
    """The stat that is to lose the dice."""
    dice: Annotated[int, Whole(1, MOST_TALLIED)] | None = None
    """How many of the owed dice it takes. Defaults to all of them."""


class NameLossResult(PlayResult):
    due: int
    """The dice that came off the stat now, though it stays at 1 or more."""
    later: int
    """The dice that will come off it as the wounds heal."""
    owed: list[OwedLoss]
    """What is still without a stat."""


def _gather(request: NameLossRequest, gathering: Gathering) -> None:
    reader = gathering.person(request.who)
    sheet, owed = reader.sheet, unnamed_losses(reader.sheet)
    if not owed:
        raise LOSS_LIMITS.refusal(f"{name_of(sheet)} owes no loss: name someone else.", "/who")
    if request.dice and request.dice > owed:
        raise LOSS_LIMITS.refusal(f"{name_of(sheet)} owes only {owed}D: name fewer.", "/dice")
    reader.take("injuries", "losses_due")
    reader.pick(named(sheet.abilities, request.stat))


@moment(_gather)
def name_loss(request: NameLossRequest, scene: Scene) -> NameLossResult:
    """Name the stat that loses the dice owed for a failed treatment or recovery."""
    person, stat = scene.person(request.who), request.stat
    dice = request.dice or unnamed_losses(person.facts)
    due = min(dice, person.facts.losses_due)
    later = unplaced = dice - due
    person.change_ability(stat, logged=EMPTY_LOG)
    lose_dice(person, stat, due)
    person.update(losses_due=person.facts.losses_due - due)
    for injury in person.facts.injuries:
        if share := min(unplaced, injury.unnamed_losses):
            loses = injury.loses + (stat,) * share
            person.replace("injuries", injury, injury.model_copy(update={"loses": loses}))
            unplaced -= share

    title = f"{person.name}'s {stat.title()}"
    times = [f"{count}D {when}" for count, when in ((due, "now"), (later, "later")) if count]
    summary = f"{title} loses {' and '.join(times)}, for good"
    scene.working += [
        LOSS_LIMITS.step(f"{title} is named for {dice}D", "sheets", dice),
        LOSS_TIMING.step(
            "Its log clears, and it falls as the wound's last dice return", "due", due
        ),
    ]
    return NameLossResult.extending(
        scene.close(summary), due=due, later=later, owed=owed_by(person)
    )
