"""The odds of a casting and of its tax, with no dice rolled."""

from fractions import Fraction

from emberwheel.base.budget import Budget
from emberwheel.base.models import Model, Result, Step
from emberwheel.dice.odds import chances
from emberwheel.rules.sorcery.casting import CastRequest, name_of, prepare
from emberwheel.rules.sorcery.tax import forte_left
from emberwheel.rules.testing.preview import Chance, TestPreview, percent, weigh


class SpellOdds(Model):
    casting: Chance
    """That the spell is cast."""
    tax: Chance
    """That any Forte is lost."""
    unconscious: Chance
    """That tax and wounds reach Forte."""
    overtax: Chance
    """That tax goes beyond Forte, and deals damage."""


class SpellPreview(Result):
    actions: int
    """The actions that the casting takes, after haste and care."""
    odds: SpellOdds
    """The chance of each outcome."""
    casting: TestPreview
    """The Sorcery test."""
    tax: TestPreview
    """The Forte test; its `odds` are those of losing nothing."""
    working: list[Step]
    """The steps for the actions."""


def preview_spell(request: CastRequest, budget: Budget | None = None) -> SpellPreview:
    """Build a casting and give the odds of success, of tax and of falling unconscious."""
    spell = prepare(request)
    casting = weigh(spell.casting, request.spell.obstacle, budget)
    tax = weigh(spell.tax, request.spell.obstacle, budget)
    obstacle = tax.obstacle.final
    resisting = chances(spell.tax.pool, request.tax_test.after, obstacle, budget)

    def losing(dice: int) -> Fraction:
        """The chance of failing the tax test by this many or more."""
        return 1 - resisting.at_least(obstacle - dice + 1)

    untaxed_forte = request.forte.exponent - request.tax
    taxed = losing(1)
    unconscious = losing(forte_left(request.forte, request.tax, request.wounds))
    overtaxed = losing(untaxed_forte + 1)
    cast = Fraction(casting.odds.exact)
    return SpellPreview(
        summary=f"{name_of(request)}: {percent(cast)} to cast, {percent(taxed)} to be taxed, "
        f"{percent(unconscious)} to fall unconscious",
        actions=spell.actions,
        odds=SpellOdds(
            casting=Chance.of(cast),
            tax=Chance.of(taxed),
            unconscious=Chance.of(unconscious),
            overtax=Chance.of(overtaxed),
        ),
        casting=casting,
        tax=tax,
        working=spell.working,
    )
