"""A casting, alone or in a Fight: the test, any mishap, the tax, and the spell's damage."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from emberwheel.base.errors import ConflictingFields, refusals_repointed, refusals_within
from emberwheel.base.fields import Count, Flag, Key, Obstacle
from emberwheel.base.models import Step
from emberwheel.base.text import one_line, quote
from emberwheel.play.blows import Placing, gather_target
from emberwheel.play.core.asking import Helping, Part, Roll
from emberwheel.play.core.choosing import rating
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.person import Person
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Turn
from emberwheel.play.hurt import check_can_be_wounded, gather_victim, wound
from emberwheel.rules.sorcery.casting import (
    CASTING,
    Spell,
    casting_actions,
    casting_extras,
    check_patience,
    rings_of,
    verdict_of,
)
from emberwheel.rules.sorcery.damage import SpellHit, roll_spell_damage
from emberwheel.rules.sorcery.mishaps import Mishap, Rings, Wheel, roll_mishap
from emberwheel.rules.sorcery.practicals import (
    PRACTICALS,
    PRACTICALS_TAX,
    after_practical,
    practicals_penalty,
)
from emberwheel.rules.sorcery.sustaining import ENDED_BY_TAX, check_can_sustain
from emberwheel.rules.sorcery.tax import Haste, Toll, describe_toll, tax_extras, toll_of
from emberwheel.rules.testing.abilities import SKILLS
from emberwheel.rules.testing.attempt import Edge, Modifier
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.rules.testing.effects import opens_at
from emberwheel.rules.testing.rolling import resolve
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.sheets.reading import (
    aptitude_change,
    hindering_wounds,
    name_of,
    named,
    rating_of,
    require,
)
from emberwheel.sheets.sheet import Facts
from emberwheel.sheets.spells import SheetSpell

SORCERY, FORTE, PERCEPTION = "Sorcery", "Forte", "Perception"


class TaxOptions(Edge):
    """What the caster brings to the Forte test against tax."""

    helpers: Annotated[tuple[Helping, ...], Field(max_length=20)] = ()
    """Others who lend dice."""


class Casting(Placing, Roll):
    """`who` casts. The options of a roll are for the casting, and `ability` defaults to Sorcery."""

    spell: Key
    """The name of a spell on the sheet."""
    target: Key | None = None
    """The `id` of the sheet that a damaging spell strikes. Without it, damage is only rolled."""
    obstacle: Obstacle | None = None
    """The spell's obstacle this time, if it varies or is not the sheet's."""
    carefully: Count = 0
    """Dice gained by taking longer."""
    patiently: Count = 0
    """Dice moved from the casting to the tax test."""
    hastily: Haste = 0
    """Actions saved, each of which raises the obstacle."""
    sustain: Flag | None = None
    """Whether the caster keeps the spell going. Defaults to what the sheet says of the spell."""
    tax_test: TaxOptions = TaxOptions()
    """Advantage, artha and help for the Forte test."""
    wheel: Wheel = Wheel()
    """Your own order for any ring of the Wheel of Magic."""

    @property
    def tax_roll(self) -> Roll:
        return Roll.extending(self.tax_test, who=self.who)


class Plan(NamedTuple):
    """What is settled about a casting before any die falls."""

    entry: SheetSpell
    obstacle: int
    actions: int
    sustains: bool
    rings: Rings | None
    working: list[Step]


class Taxed(NamedTuple):
    toll: Toll
    wound: Severity | None
    summary: str


class Cast(NamedTuple):
    """What came of a casting. Its hit, if it has one, has yet to land."""

    passed: bool
    actions: int
    mishap: Mishap | None
    taxed: Taxed
    sustained: bool
    hit: SpellHit | None
    va: int
    summary: str


def gather_casting(gathering: Gathering, casting: Casting, at: str = "") -> None:
    reader = gathering.person(casting.who, f"{at}/who")
    entry = plan_casting(reader.sheet, casting, at).entry
    gathering.roll(casting, SORCERY, at)
    gathering.roll(casting.tax_roll, FORTE, f"{at}/tax_test", willing=False)
    gather_victim(reader, f"{at}/who")  # Overtax may wound the caster.
    check_can_be_wounded(reader.sheet, f"{at}/who")
    reader.pick(entry)
    if entry.practicals is not None:
        reader.aptitudes_for([PERCEPTION])
    if casting.target:
        target = gathering.person(casting.target, f"{at}/target")
        if entry.damage:
            gather_target(target, casting, f"{at}/target", at)


def plan_casting(facts: Facts, casting: Casting, at: str = "") -> Plan:
    """Checks a casting against the sheet, and works out the actions that it takes."""
    with refusals_within(at):
        return _plan(facts, casting)


def _plan(facts: Facts, casting: Casting) -> Plan:
    entry = require(facts, facts.spells, casting.spell, "spell", "/spell")
    if (obstacle := casting.obstacle or entry.obstacle) is None:
        detail = f"The obstacle of {quote(entry.name)} varies: give it."
        raise ConflictingFields(detail, "/obstacle")
    is_placed = Placing(location=casting.location, side=casting.side) != Placing()
    if is_placed and not (entry.damage and casting.target):
        detail = "Only a damaging spell with a target lands somewhere: drop location and side."
        raise ConflictingFields(detail, "/location")
    name = casting.ability or SORCERY
    skill = named(facts.abilities, name)
    if skill is None or skill.ability is None or skill.kind not in SKILLS:
        detail = f"{name_of(facts)} has no opened skill {quote(name)} to cast with: name one."
        raise CASTING.refusal(detail, "/ability")

    spell = Spell(obstacle=obstacle, actions=entry.actions, facets=entry.facets)
    wounds = hindering_wounds(facts)
    actions, working = casting_actions(spell, skill.ability, casting.hastily, casting.carefully)
    check_patience(skill.ability, wounds, casting.carefully, casting.patiently)
    sustains = entry.is_sustained if casting.sustain is None else casting.sustain
    if sustains:
        check_can_sustain(len(facts.sustained), rating_of(facts, "will"), wounds, "/sustain")
    with refusals_repointed(lambda at: "/wheel" if "/facets" in at else at):
        rings = rings_of(spell, casting.wheel)
    return Plan(entry, obstacle, actions, sustains, rings, working)


def cast(scene: Scene, casting: Casting, at: str = "", modifiers: Sequence[Modifier] = ()) -> Cast:
    """Rolls a casting, its tax and its damage. `modifiers` touch the casting, and not its tax."""
    caster = scene.person(casting.who)
    plan = plan_casting(caster.facts, casting, at)
    scene.working += plan.working
    turn = scene.begin(casting, Part.ACTION, SORCERY, at, modifiers)
    extras = casting_extras(casting.carefully, casting.patiently, casting.hastily)
    setup = turn.setup([*extras, *_count_practical(scene, caster, plan.entry)])
    tax_turn = scene.begin(casting.tax_roll, Part.TAX, FORTE, f"{at}/tax_test")
    tax_setup = tax_turn.setup(tax_extras(casting.patiently, casting.hastily))

    test = resolve(setup, plan.obstacle, turn.dice)
    scene.record(turn, test)
    mishap, steps = (None, []) if test.passed else roll_mishap(plan.rings, turn.dice)
    scene.working += steps
    told = [scene.rolls[-1].summary, f"{one_line(plan.entry.name)} {verdict_of(mishap)}"]
    if test.passed and plan.sustains:
        caster.add("sustained", plan.entry.name, f"{at}/sustain")

    taxed = _pay_tax(scene, tax_turn, tax_setup, plan.obstacle)
    sustained = test.passed and plan.sustains and not taxed.toll.lost
    told.append(taxed.summary)

    hit, va = None, 0
    if test.passed and (harm := plan.entry.damage):
        will, va = rating_of(caster.facts, "will"), harm.va
        hit = roll_spell_damage(will, harm.half_will, harm.bonus, turn.dice)
        scene.working += hit.working
        told.append(f"{hit.degree.capitalize()} hit, {hit.damage} at VA {va}")
    return Cast(test.passed, plan.actions, mishap, taxed, sustained, hit, va, ". ".join(told))


def _count_practical(scene: Scene, caster: Person, spell: SheetSpell) -> list[Adjustment]:
    """For a spell that is being learned: counts this practical, and gives its penalty."""
    if spell.practicals is None:
        return []
    perception = rating_of(caster.facts, PERCEPTION)
    _, aptitude = opens_at([perception], aptitude_change(caster.facts, [PERCEPTION]))
    done = after_practical(aptitude, spell.practicals)
    caster.replace("spells", spell, spell.model_copy(update={"practicals": done}))
    scene.working.append(PRACTICALS_TAX.step("The tax is at the plain obstacle", "tax_lost"))
    text = f"Aptitude {aptitude}, with {spell.practicals} of its practicals done"
    return [Adjustment(PRACTICALS, text, obstacle=practicals_penalty(aptitude, spell.practicals))]


def _pay_tax(scene: Scene, turn: Turn, setup: Setup, obstacle: int) -> Taxed:
    caster, test = turn.person, resolve(setup, obstacle, turn.dice)
    scene.record(turn, test)
    forte = caster.ability(FORTE)
    toll = toll_of(test.margin, obstacle, rating(forte), forte.tax, hindering_wounds(caster.facts))
    caster.change_ability(FORTE, tax=toll.total)
    summary, steps = describe_toll(toll, obstacle)
    scene.working += steps
    if toll.lost and caster.facts.sustained:
        caster.update(sustained=())
        scene.working.append(ENDED_BY_TAX.step("The tax ends every sustained spell", "sustained"))
    if toll.overtax is None:
        return Taxed(toll, None, summary)
    taken = wound(scene, caster, toll.overtax)  # The unconscious test no Steel.
    return Taxed(toll, taken.wound, f"{summary}. {taken.summary}")
