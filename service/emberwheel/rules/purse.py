"""A character's artha: what it can afford, earning and spending it, and Aristeia."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Key, Ref
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.dice.rating import AnyAbility, Rating, Shade
from emberwheel.rules.abilities import SKILLS, STATS, Kind, check_exponent
from emberwheel.rules.effects import Effect
from emberwheel.rules.spends import NO_ARTHA, Artha, cost
from emberwheel.rules.wound_track import NO_PENALTY, UNHURT, Wounds, penalty
from emberwheel.tables.rulebook import Rule
from emberwheel.tables.society import ARTHA_AWARDS
from emberwheel.tables.tests import ARTHA

EARNING = Rule("artha.earning")
PURSE = Rule("artha.purse")
ARISTEIA = Rule("artha.aristeia")
ARISTEIA_LIMITS = Rule("artha.aristeia_limits")

_EPIPHANY = "epiphany"  # Its cost is artha that was spent before, not artha in hand.
_MOST_HELD = 999
Keys = Annotated[tuple[Key, ...], Field(max_length=50)]


class AffordRequest(Model):
    purse: Artha


class AffordableSpend(Model):
    key: str
    """A row of the `artha` table."""
    name: str
    cost: Artha
    times: int
    """How often the purse could pay for it, if it bought nothing else."""


class AffordResult(Result):
    affordable: list[AffordableSpend]
    working: list[Step]


class SettleRequest(AffordRequest):
    awards: Keys = ()
    """Rows of the `artha_awards` table. They are added first."""
    spends: Keys = ()
    """Rows of the `artha` table."""
    spent: Artha = NO_ARTHA
    """Another result's `spent`."""


class SettleResult(Result):
    purse: Artha
    """The purse as it now stands."""
    working: list[Step]


class AristeiaBenefit(Choice):
    GRAY = "gray"
    IGNORE_WOUNDS = "ignore_wounds"


class AristeiaTest(Model):
    """Add an obstacle, and this is a test's request."""

    ability: AnyAbility
    kind: Kind = Kind.SKILL
    wounds: Wounds = UNHURT


class AristeiaRequest(AristeiaTest):
    benefit: AristeiaBenefit
    purse: Artha | None = None
    ref: Ref | None = None
    """Your own name for the ability, repeated in `effects`."""


class AristeiaResult(Result):
    test: AristeiaTest
    """What to roll while the Aristeia lasts. The sheet itself does not change."""
    spent: Artha
    purse: Artha | None
    """The purse as it now stands, if it was given."""
    effects: list[Effect]
    working: list[Step]


def afford_artha(request: AffordRequest) -> AffordResult:
    """List what a purse of artha can pay for."""
    affordable, working = [], []
    for row in ARTHA:
        price = cost(row.key)
        times = min(getattr(request.purse, sort) // points for sort, points in price if points)
        if times and row.key != _EPIPHANY:
            affordable.append(AffordableSpend(key=row.key, name=row.name, cost=price, times=times))
            working.append(PURSE.step(f"{row.name} costs {_told(price)}", "affordable", times))
    names = ", ".join(spend.name for spend in affordable) or "nothing"
    summary = f"With {_told(request.purse)}: {names}"
    return AffordResult(summary=summary, affordable=affordable, working=working)


def settle_artha(request: SettleRequest) -> SettleResult:
    """Add awards to a purse of artha, and pay for spends from it."""
    earned, working = NO_ARTHA, []
    for index, name in enumerate(request.awards):
        award = ARTHA_AWARDS.lookup(name, f"/awards/{index}")
        points = Artha(fate=award.fate, persona=award.persona, deeds=award.deeds)
        earned += points
        working.append(EARNING.step(f"{award.name} earns {_told(points)}", "purse"))
    if any(getattr(request.purse, sort) + points > _MOST_HELD for sort, points in earned):
        raise ConflictingFields(f"A purse holds {_MOST_HELD} of a sort: award less.", "/awards")
    purse = request.purse + earned
    if request.spent != NO_ARTHA:
        purse = _pay(purse, request.spent, "What was spent", "/spent", working)
    purse = _buy(purse, request.spends, working)
    return SettleResult(summary=f"The purse holds {_told(purse)}", purse=purse, working=working)


def invoke_aristeia(request: AristeiaRequest) -> AristeiaResult:
    """Pay for an Aristeia, and get the ability and wounds to test with."""
    ability, wounds = request.ability, request.wounds
    check_exponent(ability, request.kind, "/ability")
    if wounds.mortal:
        detail = "A mortally wounded character has no Aristeia: recover first."
        raise ARISTEIA_LIMITS.refusal(detail, "/wounds/mortal")
    if request.benefit is AristeiaBenefit.GRAY:
        ability = _turned_gray(ability, request.kind)
        text = f"{request.ability} is rolled as {ability}"
    elif penalty(wounds) == NO_PENALTY:
        raise ARISTEIA_LIMITS.refusal("There is no penalty to ignore: give wounds.", "/wounds")
    else:
        wounds, text = UNHURT, "Wound penalties are set aside"
    price, working = cost("aristeia"), [ARISTEIA.step(text, "test")]
    return AristeiaResult(
        summary=f"Aristeia, for {_told(price)}. {text}",
        test=AristeiaTest(ability=ability, kind=request.kind, wounds=wounds),
        spent=price,
        purse=_pay(request.purse, price, "Aristeia", "/purse", working) if request.purse else None,
        effects=[] if request.ref is None else [Effect(ref=request.ref, spent=price)],
        working=working,
    )


def _turned_gray(ability: Rating, kind: Kind) -> Rating:
    if kind not in SKILLS | STATS:
        raise ARISTEIA.refusal("Only a skill or a stat turns gray: choose one.", "/kind")
    if ability.shade is not Shade.BLACK:
        detail = f"{ability} is {ability.shade} already: choose a black ability."
        raise ARISTEIA_LIMITS.refusal(detail, "/ability")
    return Rating.of(Shade.GRAY, ability.exponent)


def _buy(purse: Artha, spends: Sequence[str], working: list[Step]) -> Artha:
    for index, name in enumerate(spends):
        row = ARTHA.lookup(name, pointer := f"/spends/{index}")
        if row.key == _EPIPHANY:
            raise PURSE.refusal("An Epiphany is not bought from a purse: drop it.", pointer)
        purse = _pay(purse, cost(row.key), row.name, pointer, working)
    return purse


def _pay(purse: Artha, price: Artha, what: str, pointer: str, working: list[Step]) -> Artha:
    left = {sort: getattr(purse, sort) - points for sort, points in price}
    text = f"{what} comes to {_told(price)}"
    if min(left.values()) < 0:
        raise PURSE.refusal(f"{text}, and the purse has {_told(purse)}: spend less.", pointer)
    working.append(PURSE.step(text, "purse"))
    return Artha(**left)


def _told(artha: Artha) -> str:
    return ", ".join(f"{points} {sort}" for sort, points in artha if points) or "no artha"
