"""The Resources test, with cash, funds, tax and depletion."""

from typing import Annotated

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Count, Key, Obstacle, Ref, Whole
from emberwheel.base.models import Step
from emberwheel.dice.pool import DieSource
from emberwheel.dice.rating import AnyAbility, Rating
from emberwheel.dice.sources import Dice
from emberwheel.rules.advancement.difficulty import Difficulty
from emberwheel.rules.society.prices import find_wares
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import (
    Approach,
    Taxable,
    Workmanship,
    attempt_with,
)
from emberwheel.rules.testing.building import BEGINNERS_LUCK, Adjustment, Setup
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.tables.rulebook import Rule

PRICE = Rule("resources.price")
TAX = Rule("resources.tax")
CASH = Rule("resources.cash")
FUNDS = Rule("resources.funds")
DEPLETED = Rule("resources.depleted")
TAX_LIMITS = Rule("resources.tax_limits")

CashHeld = Annotated[int, Whole(0, 999)]


class Means(Taxable, Workmanship, Approach):
    """What a character brings to a Resources test."""

    ability: AnyAbility
    cash: Count = 0
    """Dice of cash put into this test."""
    cash_held: CashHeld | None = None
    """All the cash in hand, if that is more than `cash`."""
    cash_ref: Ref | None = None
    """Your own name for the cash, repeated in `effects`."""
    funds: Count = 0
    """The dice of the fund that is rolled."""
    funds_ref: Ref | None = None
    """Your own name for the fund, repeated in `effects`."""


class ResourcesRequest(Means):
    obstacle: Obstacle


class PurchaseRequest(Means):
    item: Key
    """A key, name or alias from the `prices` table, or the name of a weapon or of armor."""


class ResourcesResult(TestResult):
    tax_lost: int
    """The whole tax for this failure. The fund takes it first, and Resources the rest."""
    depleted: bool
    ability: Rating
    """Resources as it now stands: depleted, or advanced as `effects` says."""
    tax: int
    """What to send as `tax` next time."""
    cash_held: int
    """The cash left."""
    funds: int
    """The dice that the fund has left."""


def resources_test(request: ResourcesRequest, dice: Dice) -> ResourcesResult:
    """Test Resources, and take the tax for a failure."""
    return _pay(request, request.obstacle, dice, "Resources", [])


def buy_item(request: PurchaseRequest, dice: Dice) -> ResourcesResult:
    """Test Resources for something on the price list."""
    wares = find_wares(request.item)
    price = PRICE.step(f"{wares.name} costs Ob {wares.price.obstacle}", "passed")
    return _pay(request, wares.price.obstacle, dice, f"{wares.name}: Resources", [price])


def _pay(means: Means, obstacle: int, dice: Dice, title: str, steps: list[Step]) -> ResourcesResult:
    cash_left = _cash_left(means)
    test = resolve(_set_up(means), obstacle, dice)
    lost = _tax_for(test)
    from_fund = min(lost, means.funds)
    exponent, tax = means.ability.exponent, means.tax + lost - from_fund
    depleted = lost > from_fund and tax >= exponent > 0
    summary = f"{title} {test.summary}"

    if means.cash:
        steps.append(CASH.step(f"{means.cash}D of cash is spent", "cash_held", -means.cash))
    if lost:
        summary += f"; taxed by {lost}"
        rule = TAX_LIMITS if test.advancement.difficulty is Difficulty.ROUTINE_OR_DIFFICULT else TAX
        steps.append(rule.step(f"The failure is taxed by {lost}", "tax_lost", lost))
    if from_fund:
        steps.append(FUNDS.step(f"The fund takes {from_fund} of the tax", "funds", -from_fund))
    changed = test.effects[0].ability if means.ref is not None else None
    if depleted:
        exponent -= DEPLETED["drop"]
        changed = Rating.of(means.ability.shade, exponent)
        summary += f", depleted to {changed}"
        steps.append(DEPLETED.step(f"Depleted to {changed}", "ability", -DEPLETED["drop"]))
    if tax > exponent:
        tax = exponent
        steps.append(TAX_LIMITS.step(f"Tax stops at the exponent, {exponent}", "tax", tax))

    effects, funds = list(test.effects), means.funds - from_fund
    if means.ref is not None:
        effects[0] = effects[0].model_copy(update={"tax": tax, "ability": changed})
    for ref, left in (means.cash_ref, cash_left), (means.funds_ref, funds):
        if ref is not None:
            effects.append(Effect(ref=ref, dice=left))
    return ResourcesResult.extending(
        test,
        summary=summary,
        working=[*test.working, *steps],
        effects=effects,
        tax_lost=lost,
        depleted=depleted,
        ability=changed or means.ability,
        tax=tax,
        cash_held=cash_left,
        funds=funds,
    )


def _cash_left(means: Means) -> int:
    held = means.cash if means.cash_held is None else means.cash_held
    if held < means.cash:
        raise ConflictingFields(f"Only {held}D of cash is held: put in no more.", "/cash")
    return held - means.cash


def _set_up(means: Means) -> Setup:
    if means.beginners_luck:
        detail = "Resources cannot stand in for a skill: drop beginners_luck."
        raise BEGINNERS_LUCK.refusal(detail, "/beginners_luck")
    extras = [
        Adjustment(CASH, "Cash", means.cash, 0, DieSource.CASH),
        Adjustment(FUNDS, "Fund", means.funds, 0, DieSource.FUND),
    ]
    return Setup(attempt_with(means, means.ability, Kind.RESOURCES), extras)


def _tax_for(test: TestResult) -> int:
    if test.passed:
        return 0
    difficulty = test.advancement.difficulty
    if difficulty is Difficulty.CHALLENGING:
        return -test.margin
    return TAX["difficult" if difficulty is Difficulty.DIFFICULT else "routine"]
