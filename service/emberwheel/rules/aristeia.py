"""Aristeia: gray dice, or freedom from wounds, for a while."""

from emberwheel.base.fields import Ref
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.dice.rating import AnyAbility, Rating, Shade
from emberwheel.dice.sources import Dice
from emberwheel.rules.abilities import SKILLS, STATS, Kind, check_exponent
from emberwheel.rules.effects import Effect
from emberwheel.rules.extending import extended
from emberwheel.rules.purse import pay, told
from emberwheel.rules.setup import Setup
from emberwheel.rules.spends import Artha, cost
from emberwheel.rules.tests import TestRequest, TestResult, resolve
from emberwheel.rules.wound_track import NO_PENALTY, UNHURT, Wounds, penalty
from emberwheel.tables.rulebook import Rule

ARISTEIA = Rule("artha.aristeia")
ARISTEIA_LIMITS = Rule("artha.aristeia_limits")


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
    """What to roll while it lasts. To log a gray test too, use `tests/aristeia` instead."""
    spent: Artha
    purse: Artha | None
    """The purse as it now stands, if it was given."""
    effects: list[Effect]
    working: list[Step]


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
        summary=f"Aristeia, for {told(price)}. {text}",
        test=AristeiaTest(ability=ability, kind=request.kind, wounds=wounds),
        spent=price,
        purse=pay(request.purse, price, "Aristeia", "/purse", working) if request.purse else None,
        effects=[] if request.ref is None else [Effect(ref=request.ref, spent=price)],
        working=working,
    )


def aristeia_test(request: TestRequest, dice: Dice) -> TestResult:
    """Test a black skill or stat with an Aristeia's gray dice. It advances as black.

    The Aristeia itself is paid for once, at `artha/aristeia`.
    """
    setup = Setup(request)
    gray = Setup(request.model_copy(update={"ability": _turned_gray(request.ability, setup.kind)}))
    setup.pool, setup.size = gray.pool, gray.size
    test = resolve(setup, request.obstacle, dice)
    step = ARISTEIA.step("The dice are gray, but the sheet stays black", "pool")
    return TestResult(**extended(test, f"With gray dice, {test.summary}", [step]))


def _turned_gray(ability: Rating, kind: Kind) -> Rating:
    if kind not in SKILLS | STATS:
        raise ARISTEIA.refusal("Only a skill or a stat turns gray: choose one.", "/kind")
    if ability.shade is not Shade.BLACK:
        detail = f"{ability} is {ability.shade} already: choose a black ability."
        raise ARISTEIA_LIMITS.refusal(detail, "/ability")
    return Rating.of(Shade.GRAY, ability.exponent)
