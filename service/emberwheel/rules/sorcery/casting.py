"""Casting a spell: the Sorcery test, its mishap and its tax."""

from typing import Annotated, NamedTuple

from emberwheel.base.errors import ConflictingFields, EmberwheelError
from emberwheel.base.fields import Count, Name, Obstacle, Whole
from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import one_line, plural, spoken
from emberwheel.dice.rating import Skill, Stat
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import Artha
from emberwheel.rules.sorcery.mishaps import Facets, Mishap, Rings, Wheel, roll_mishap
from emberwheel.rules.sorcery.tax import (
    HASTILY,
    PATIENTLY,
    Haste,
    TaxRequest,
    TaxResult,
    check_caster,
    roll_tax,
    set_up_tax,
)
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import Effort, Forks, attempt_with
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.wounds.grayscale import Ptgs
from emberwheel.rules.wounds.track import UNHURT, Wounds, penalty
from emberwheel.tables.rulebook import Rule

CASTING = Rule("spell.casting")
CAREFULLY = Rule("spell.carefully")
ONE_DIE_STAYS = Rule("spell.one_die_stays")


class Spell(Model):
    name: Name = ""
    obstacle: Obstacle
    actions: Annotated[int, Whole(1, 100_000)]
    facets: Facets | None = None
    """With these, a garbled casting turns each ring of the Wheel of Magic."""


class CastRequest(Effort):
    """A casting. `ref`, `logged`, help and artha at the top level are the Sorcery test's."""

    sorcery: Skill
    forte: Stat
    spell: Spell
    carefully: Count = 0
    """Dice gained by taking longer."""
    patiently: Count = 0
    """Dice moved from the casting to the tax test."""
    hastily: Haste = 0
    """Actions saved."""
    tax: Count = 0
    """Forte already lost."""
    forks: Forks = ()
    wounds: Wounds = UNHURT
    tax_test: Effort = Effort()
    """What is brought to the Forte test."""
    ptgs: Ptgs | None = None
    """With this, overtax is turned into a wound."""
    wheel: Wheel = Wheel()


class CastResult(Result):
    passed: bool
    actions: int
    mishap: Mishap | None
    casting: TestResult
    tax: TaxResult
    spent: Artha
    """On both tests."""
    effects: list[Effect]
    """For both tests, and for overtax."""
    working: list[Step]


class Incantation(NamedTuple):
    actions: int
    casting: Setup
    tax_request: TaxRequest
    tax: Setup
    rings: Rings | None
    working: list[Step]


def cast_spell(request: CastRequest, dice: Dice) -> CastResult:
    """Cast a spell, with its mishap if it fails, and its tax."""
    spell = prepare(request)
    casting = resolve(spell.casting, request.spell.obstacle, dice)
    mishap, mishap_steps = (None, []) if casting.passed else roll_mishap(spell.rings, dice)
    tax = roll_tax(spell.tax_request, spell.tax, dice)
    verdict = f"fails: {spoken(mishap.kind)}" if mishap else "is cast"
    if mishap and mishap.summoned:
        verdict += f" ({spoken(mishap.summoned)})"
    return CastResult(
        summary=f"{name_of(request)} {verdict}. {tax.summary}",
        passed=casting.passed,
        actions=spell.actions,
        mishap=mishap,
        casting=casting,
        tax=tax,
        spent=casting.spent + tax.spent,
        effects=casting.effects + tax.effects,
        working=[
            *spell.working,
            CASTING.step(casting.summary, "passed", casting.margin),
            *mishap_steps,
            *(step.model_copy(update={"affects": "tax"}) for step in tax.working),
        ],
    )


def name_of(request: CastRequest) -> str:
    return one_line(request.spell.name) or "The spell"


def prepare(request: CastRequest) -> Incantation:
    """Checks everything before the first die, so that a refusal never depends on the dice."""
    spell = request.spell
    check_caster(request.forte, request.tax, request.wounds, request.ptgs)
    if not spell.facets and any(ring for _, ring in request.wheel):
        raise ConflictingFields("A wheel needs the spell's facets: add them.", "/spell/facets")
    actions, working = _actions(request)
    if request.patiently:
        own = request.sorcery.exponent - penalty(request.wounds).dice + request.carefully
        if request.patiently >= own:
            detail = f"One die must stay in the casting: set aside at most {max(own - 1, 0)}."
            raise ONE_DIE_STAYS.refusal(detail, "/patiently")

    extras = [
        Adjustment(CAREFULLY, "Cast carefully", request.carefully),
        Adjustment(PATIENTLY, "Cast patiently", -request.patiently),
        Adjustment(HASTILY, "Cast hastily", 0, request.hastily),
    ]
    attempt = attempt_with(
        request, request.sorcery, Kind.MAGICAL_SKILL, forks=request.forks, wounds=request.wounds
    )
    casting = Setup(attempt, extras, "/sorcery")
    shared = ("forte", "tax", "hastily", "patiently", "wounds", "ptgs")
    facts = {name: getattr(request, name) for name in shared}
    tax_request = TaxRequest(obstacle=spell.obstacle, **facts, **dict(request.tax_test))
    try:
        tax = set_up_tax(tax_request)
    except EmberwheelError as refusal:
        raise refusal.within("/tax_test") from None
    rings = Rings(spell.facets, request.wheel, "/spell/facets") if spell.facets else None
    return Incantation(actions, casting, tax_request, tax, rings, working)


def _actions(request: CastRequest) -> tuple[int, list[Step]]:
    actions, haste, care = request.spell.actions, request.hastily, request.carefully
    if haste > actions // 2:
        detail = f"Haste saves at most half the actions: send {actions // 2} or less."
        raise HASTILY.refusal(detail, "/hastily")
    if care > (most := min(request.spell.obstacle, request.sorcery.exponent)):
        detail = f"Care is limited by the spell's obstacle and by Sorcery: send {most} or less."
        raise CAREFULLY.refusal(detail, "/carefully")
    working = [CASTING.step(f"The spell takes {plural(actions, 'action')}", "actions", actions)]
    if haste:
        actions -= haste
        working.append(HASTILY.step(f"Hastily: {plural(haste, 'action')} less", "actions", -haste))
    if care:
        times = care * CAREFULLY["times"]
        text = f"Carefully: {times} times as long"
        working.append(CAREFULLY.step(text, "actions", actions * (times - 1)))
        actions *= times
    return actions, working
