"""Spending Resources, on a purchase or a way of life, and working off the tax."""

from typing import NamedTuple

from emberwheel.base.errors import ConflictingFields, Unreadable
from emberwheel.base.fields import Count, Key, Obstacle
from emberwheel.dice.rating import Rating
from emberwheel.play.core.asking import Part, Roll, RollingRequest, Work
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.testing import begin_work, gather_work
from emberwheel.rules.society.prices import find_wares, unpriced_goods
from emberwheel.rules.society.resources import (
    CASH,
    FUNDS,
    JOB,
    LIFESTYLE,
    PRICE,
    Means,
    ResourcesResult,
    pay_for,
    tax_after_job,
)
from emberwheel.rules.testing.abilities import SKILLS
from emberwheel.rules.testing.attempt import Workmanship, carry_options
from emberwheel.sheets.purchases import Delivery, delivery
from emberwheel.sheets.reading import name_of
from emberwheel.sheets.sheet import Facts
from emberwheel.sheets.writing import check_room
from emberwheel.tables.table import ambiguous

RESOURCES = "Resources"


class Payment(Workmanship, Roll, RollingRequest):
    cash: Count = 0
    """Dice of the sheet's cash to put in. They are spent, pass or fail."""
    funds: Count = 0
    """Dice of the sheet's fund to roll. They take any tax before Resources does."""


class PlayBuyRequest(Payment):
    item: Key | None = None
    """A row of the `prices` table, or the name of a weapon, of armor or of a shield."""
    obstacle: Obstacle | None = None
    """The price of something that is not on that list. Send `item` too if it is a weapon, armor or
    a shield, to have it put on the sheet."""


class PlayLifestyleRequest(Payment):
    obstacle: Obstacle
    """The obstacle of the character's way of life, which the GM sets."""


class PlayPaymentResult(PlayResult):
    passed: bool
    """Whether the character could afford it."""
    tax_lost: int
    """The whole tax for a failure. The fund takes it first, and Resources the rest."""
    depleted: bool
    """Whether the tax took the last die of Resources, and so lowered its exponent."""
    ability: Rating
    """Resources as it now stands."""
    tax: int
    """The tax that Resources now bears."""
    cash_held: int
    """The cash left on the sheet."""
    funds: int
    """The dice left in the sheet's fund."""


class PlayJobRequest(Work, RollingRequest):
    """`ability` is the trade skill."""

    obstacle: Obstacle
    """How hard the work is, which the GM sets."""


class PlayJobResult(PlayResult):
    passed: bool
    """Whether the work paid."""
    tax: int
    """The tax that Resources still bears."""


class _Order(NamedTuple):
    name: str
    obstacle: int
    gear: Delivery | None


def _gather_payment(request: Payment, gathering: Gathering) -> None:
    request.check_is_of(RESOURCES)
    reader = gathering.roll(request, RESOURCES)
    reader.take("cash", "funds")
    sheet = reader.sheet
    if request.cash > sheet.cash:
        raise CASH.refusal(f"{name_of(sheet)} has {sheet.cash}D of cash: put in no more.", "/cash")
    if request.funds > sheet.funds:
        detail = f"{name_of(sheet)} has a fund of {sheet.funds}D: roll no more."
        raise FUNDS.refusal(detail, "/funds")


def _gather_purchase(request: PlayBuyRequest, gathering: Gathering) -> None:
    _gather_payment(request, gathering)
    reader = gathering.person(request.who)
    if gear := _order(request, reader.sheet).gear:
        reader.pick(*gear.rivals)
        owned = getattr(reader.sheet, gear.section)
        check_room(len(owned) + len(gear.entries), gear.section, "/item")


def _order(request: PlayBuyRequest, buyer: Facts) -> _Order:
    item, obstacle = request.item, request.obstacle
    if item and not obstacle:
        return _at_list_price(item, buyer)
    if obstacle and not item:
        return _Order("", obstacle, None)
    if item and obstacle and (goods := unpriced_goods(item)):
        return _Order(goods.name, obstacle, delivery(buyer, goods, None, None))
    detail = "Give item or obstacle; or both, for a weapon or armor that has no price."
    raise ConflictingFields(detail, "/item")


def _at_list_price(item: str, buyer: Facts) -> _Order:
    wares = find_wares(item)
    if choices := wares.choices():
        raise Unreadable(ambiguous(item, choices), "/item", suggestions=choices)
    price = wares.price
    gear = delivery(buyer, wares.goods, price.quality, price.make) if wares.goods else None
    return _Order(wares.name, price.obstacle, gear)


def _gather_lifestyle(request: PlayLifestyleRequest, gathering: Gathering) -> None:
    _gather_payment(request, gathering)


@moment(_gather_purchase, Part.ACTION)
def play_buy(request: PlayBuyRequest, scene: Scene) -> PlayPaymentResult:
    """Test Resources to buy something. A weapon, armor or a shield goes onto the sheet."""
    buyer = scene.person(request.who)
    order = _order(request, buyer.facts)
    if request.obstacle is None:
        scene.working.append(PRICE.step(f"{order.name} costs Ob {order.obstacle}", "passed"))
    paid = _pay(scene, request, order.obstacle)
    if paid.passed and order.gear:
        for entry in order.gear.entries:
            buyer.add(order.gear.section, entry, "/item")
    return _close(scene, request, paid, f"{order.name}: " if order.name else "")


@moment(_gather_lifestyle, Part.ACTION)
def play_lifestyle(request: PlayLifestyleRequest, scene: Scene) -> PlayPaymentResult:
    """Test Resources to keep up a character's way of life for one cycle."""
    scene.working.append(LIFESTYLE.step(f"This way of life is Ob {request.obstacle}", "passed"))
    return _close(scene, request, _pay(scene, request, request.obstacle), "Lifestyle: ")


def _pay(scene: Scene, request: Payment, obstacle: int) -> ResourcesResult:
    turn = scene.begin(request, ability=RESOURCES)
    payer, attempt = turn.person, turn.attempt
    means = carry_options(
        attempt, Means, ability=attempt.ability, cash=request.cash, funds=request.funds
    )
    with turn.pointing():
        paid = pay_for(means, obstacle, turn.dice)
    scene.record(turn, paid)
    from_fund = request.funds - paid.funds
    payer.update(cash=payer.facts.cash - request.cash, funds=payer.facts.funds - from_fund)
    return paid


def _close(scene: Scene, request: Payment, paid: ResourcesResult, title: str) -> PlayPaymentResult:
    payer = scene.person(request.who)
    return PlayPaymentResult.extending(
        scene.close(title + scene.rolls[0].summary),
        passed=paid.passed,
        tax_lost=paid.tax_lost,
        depleted=paid.depleted,
        ability=payer.ability(RESOURCES).ability,
        tax=paid.tax,
        cash_held=payer.facts.cash,
        funds=payer.facts.funds,
    )


def _gather_job(request: PlayJobRequest, gathering: Gathering) -> None:
    gather_work(request, gathering)
    reader = gathering.person(request.who)
    if reader.ability(request.ability).kind not in SKILLS:
        raise JOB.refusal("A job tests a trade skill: name one.", "/ability")
    reader.ability(RESOURCES)


@moment(_gather_job, Part.ACTION)
def play_job(request: PlayJobRequest, scene: Scene) -> PlayJobResult:
    """Test a trade skill to work off the tax on Resources."""
    turn = begin_work(request, scene)
    test = scene.test(turn, request.obstacle)
    tax, step = tax_after_job(turn.person.ability(RESOURCES).tax, test)
    turn.person.change_ability(RESOURCES, tax=tax)
    scene.working += [JOB.step("A job recovers Resources tax", "tax"), step]
    return PlayJobResult.extending(
        scene.close(f"{scene.rolls[0].summary}. {step.text}"), passed=test.passed, tax=tax
    )
