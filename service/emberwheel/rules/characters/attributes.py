"""Derives a character's attributes and tolerances from their stats."""

from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import fold, spoken
from emberwheel.dice.rating import Rating, Shade
from emberwheel.rules.characters.character import Averaged, Character, Stats
from emberwheel.rules.characters.rows import BACKGROUNDS, STOCKS
from emberwheel.rules.testing.abilities import APTITUDE, aptitude, average
from emberwheel.rules.testing.rows import SHADES
from emberwheel.rules.wounds.grayscale import (
    STEPS_PER_SHADE,
    Ptgs,
    Severity,
    at_step,
    check_rising,
    step_of,
)
from emberwheel.tables.rulebook import Rule

REFLEXES = Rule("character.reflexes")
QUICKENED_PULSE = Rule("character.quickened_pulse")
MORTAL_WOUND = Rule("character.mortal_wound")
TOUGH = Rule("character.tough")
HEALTH = Rule("character.health")
HEALTH_BACKGROUND = Rule("character.health_background")
STEEL = Rule("character.steel")
STEEL_BACKGROUND = Rule("character.steel_background")
STEEL_STATS = Rule("character.steel_stats")
HESITATION = Rule("character.hesitation")
LIGHT_STATS = Rule("character.light_stats")
CIRCLES = Rule("character.circles")
RESOURCES = Rule("character.resources")
STRIDE = Rule("character.stride")
HOUSE_RULES = Rule("character.house_rules")
SUPERFICIAL = Rule("ptgs.superficial")
SPACING = Rule("ptgs.spacing")
GRAY_FRAME = Rule("ptgs.gray")

_Change = tuple[Rule, str, int]


class Aptitudes(Model):
    """The Beginner's Luck tests needed to open a skill rooted in each stat."""

    will: int
    perception: int
    agility: int
    speed: int
    power: int
    forte: int


class DerivedCharacter(Result):
    reflexes: Rating
    health: Rating
    steel: Rating
    mortal_wound: Rating
    circles: Rating
    resources: Rating
    hesitation: int
    stride: int
    ptgs: Ptgs
    aptitudes: Aptitudes
    notes: list[str]
    """Where other tools would give another number."""
    working: list[Step]


def derive_character(character: Character) -> DerivedCharacter:
    """Derive a character's attributes, tolerances and aptitudes."""
    burner = _Burner(character)
    reflexes, health, steel = burner.reflexes(), burner.health(), burner.steel()
    ptgs, hesitation = burner.ptgs(), burner.hesitation()
    return DerivedCharacter(
        summary=f"Reflexes {reflexes}, Health {health}, Steel {steel}, "
        f"Mortal Wound {ptgs.mortal}, hesitation {hesitation}",
        reflexes=reflexes,
        health=health,
        steel=steel,
        mortal_wound=ptgs.mortal,
        circles=burner.circles(),
        resources=burner.resources(),
        hesitation=hesitation,
        stride=burner.stride(),
        ptgs=ptgs,
        aptitudes=burner.aptitudes(),
        notes=burner.notes,
        working=burner.working,
    )


class _Burner:
    """Works out each number, and keeps the working."""

    def __init__(self, character: Character) -> None:
        self.sheet = character
        self.stock = STOCKS[character.stock]
        self.traits = {fold(trait) for trait in character.traits}
        self.answers = {key for key, yes in character.background if yes}
        if self.traits & {"gifted", "faithful"}:
            self.answers.add("gifted")
        self.working: list[Step] = []
        self.notes: list[str] = []

    def reflexes(self) -> Rating:
        stats = self.sheet.perception, self.sheet.agility, self.sheet.speed
        trait = QUICKENED_PULSE if "quickened_pulse" in self.traits else None
        mean = self._average(Averaged.REFLEXES, REFLEXES, stats, trait)
        return Rating.of(mean.shade, self._settle("reflexes", mean.exponent, 1))

    def health(self) -> Rating:
        mean = self._average(Averaged.HEALTH, HEALTH, (self.sheet.will, self.sheet.forte), None)
        answered = [row for row in BACKGROUNDS if row.key in self.answers]
        changes = [(HEALTH_BACKGROUND, row.name, row.health) for row in answered]
        changes.append((HEALTH_BACKGROUND, self.stock.name, self.stock.health))
        return Rating.of(mean.shade, self._settle("health", mean.exponent, 1, *changes))

    def steel(self) -> Rating:
        answers, will = self.answers, self.sheet.will.exponent
        changes = [(STEEL, "Steel begins black", STEEL["base"])]
        changes += [(STEEL_BACKGROUND, r.name, r.steel) for r in BACKGROUNDS if r.key in answers]
        if "severely_wounded" in answers:
            scar = 1 if "soldier" in answers else -1
            changes.append((STEEL_BACKGROUND, "Once severely wounded", scar))
        if answers & {"beaten", "tortured_and_enslaved"}:
            scar = (will >= STEEL_BACKGROUND["hardened"]) - (will <= STEEL_BACKGROUND["broken"])
            changes.append((STEEL_BACKGROUND, "Tortured, enslaved or beaten", scar))
        for number in ("perception", "forte", "will", "high_will"):
            stat, least = number.removeprefix("high_"), STEEL_STATS[number]
            if getattr(self.sheet, stat).exponent >= least:
                changes.append((STEEL_STATS, f"{stat.capitalize()} {least} or more", 1))
        return Rating.of(Shade.BLACK, self._settle("steel", 0, 1, *changes))

    def ptgs(self) -> Ptgs:
        trait = TOUGH if self.stock.tough or "tough" in self.traits else None
        stats = self.sheet.power, self.sheet.forte
        mean = self._average(Averaged.MORTAL_WOUND, MORTAL_WOUND, stats, trait)
        base = MORTAL_WOUND, "Mortal Wound", MORTAL_WOUND["base"]
        mortal = step_of(at_step(self._settle("mortal_wound", step_of(mean), 1, base)))
        steps = []
        for severity, (rule, step) in zip(Severity, self._spread(mean.shade, mortal), strict=False):
            self.working.append(rule.step(f"{severity.capitalize()} at step {step}", "ptgs", step))
            steps.append(self._adjusted("ptgs", step, getattr(self.sheet.adjust, severity)))
        steps.append(mortal)
        check_rising(steps, "/adjust")
        return Ptgs(
            **{name.value: at_step(step) for name, step in zip(Severity, steps, strict=True)}
        )

    def _spread(self, shade: Shade, mortal: int) -> list[tuple[Rule, int]]:
        """The tolerances below the Mortal Wound."""
        forte = self.sheet.forte.exponent
        if shade is not Shade.BLACK:
            lift = STEPS_PER_SHADE if shade is Shade.WHITE else 0
            below = [mortal - GRAY_FRAME[name] for name in ("midi", "severe", "traumatic")]
            return [(GRAY_FRAME, step) for step in (lift + forte, lift + 2 * forte, *below)]
        superficial, gap, worst = forte // 2 + 1, (forte + 1) // 2, len(Severity) - 1
        others = [min(superficial + k * gap, mortal - worst + k) for k in range(1, worst)]
        return [(SUPERFICIAL, superficial), *((SPACING, step) for step in others)]

    def hesitation(self) -> int:
        will, base = self.sheet.will, HESITATION["base"]
        self.working.append(
            HESITATION.step(f"{base} less Will {will}", "hesitation", base - will.exponent)
        )
        shade = LIGHT_STATS, f"A {will.shade} Will", SHADES[will.shade].hesitation
        return self._settle("hesitation", base - will.exponent, 0, shade)

    def circles(self) -> Rating:
        points, line = self.sheet.resource_points, CIRCLES["points"]
        standing = points.property + points.relationships
        if standing == line:
            note = f"Circles gains 1 above {line} points; some tools give it at exactly {line}."
            self.notes.append(note)
            self.working.append(CIRCLES.step(note, "circles", 0))
        half = CIRCLES, f"Half of Will {self.sheet.will}", max(self.sheet.will.exponent // 2, 1)
        bonus = CIRCLES, f"{standing} points in property and relationships", int(standing > line)
        return Rating.of(Shade.BLACK, self._settle("circles", 0, 1, half, bonus))

    def resources(self) -> Rating:
        points = self.sheet.resource_points
        total = points.property + points.reputations + points.affiliations
        exponent = total // RESOURCES["points"]
        self.working.append(RESOURCES.step(f"{total} resource points", "resources", exponent))
        return Rating.of(Shade.BLACK, self._settle("resources", exponent, 0))

    def stride(self) -> int:
        return self._settle("stride", 0, 0, (STRIDE, self.stock.name, self.stock.stride))

    def aptitudes(self) -> Aptitudes:
        tests = {}
        for name in Stats.model_fields:
            root = getattr(self.sheet, name)
            rule = APTITUDE if root.shade is Shade.BLACK else LIGHT_STATS
            text = f"Aptitude for {name.capitalize()} {root}"
            self.working.append(rule.step(text, "aptitudes", aptitude(root)))
            change = getattr(self.sheet.adjust.aptitudes, name)
            tests[name] = max(self._adjusted("aptitudes", aptitude(root), change), 0)
        return Aptitudes(**tests)

    def _average(
        self, name: Averaged, rule: Rule, stats: tuple[Rating, ...], trait: Rule | None
    ) -> Rating:
        rounding = trait or (HOUSE_RULES if name in self.sheet.round_up else None)
        mean, steps = average(stats, name.value, round_up=rounding is not None)
        self.working += steps
        text = f"{spoken(name).capitalize()}: {', '.join(stats)} average {mean}"
        self.working.append(rule.step(text, name.value, mean.exponent))
        if rounding:
            self.working.append(rounding.step("The average is rounded up", name.value))
        return mean

    def _settle(self, name: str, start: int, least: int, *changes: _Change) -> int:
        """Applies the rules' changes and then the caller's, keeping to the least value."""
        for rule, text, change in changes:
            if change:
                self.working.append(rule.step(f"{text}: {change:+}", name, change))
                start += change
        return max(self._adjusted(name, max(start, least), getattr(self.sheet.adjust, name)), least)

    def _adjusted(self, affects: str, value: int, change: int) -> int:
        if change:
            self.working.append(HOUSE_RULES.step(f"Adjusted: {change:+}", affects, change))
        return value + change
