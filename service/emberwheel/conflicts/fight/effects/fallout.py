"""Collects what one pair of actions brings about, so that both sides' effects land together."""

from collections.abc import Mapping
from typing import NamedTuple

from emberwheel.conflicts.fight.asking import BodyPart, FightPreferences
from emberwheel.conflicts.fight.bout import Bout, Claim
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.dice.rating import Rating
from emberwheel.play.core.scene import Scene
from emberwheel.rules.sorcery.mishaps import Mishap
from emberwheel.rules.weapons.damage import HitDegree
from emberwheel.tables.rulebook import Rule


class Hit(NamedTuple):
    attacker: Combatant
    victim: Combatant
    degree: HitDegree
    damage: Rating
    va: int
    place: BodyPart
    barb: Rating | None = None


class Fallout:
    def __init__(self, scene: Scene, bout: Bout, chosen: Mapping[str, FightPreferences]) -> None:
        self.scene, self.bout, self._chosen = scene, bout, chosen
        self.hits: list[Hit] = []
        self.frightened: list[Combatant] = []
        """Those who must test Steel."""
        self.claims: list[Claim] = []
        self.mishaps: dict[Combatant, Mishap | None] = {}
        self.told: list[str] = []
        """The sentences of the summary."""

    def preferences(self, fighter: Combatant) -> FightPreferences:
        return self._chosen.get(fighter.who) or FightPreferences(who=fighter.who)

    def tell(self, rule: Rule, text: str, affects: str = "state") -> None:
        self.cite(rule, text, affects)
        self.told.append(text)

    def cite(self, rule: Rule, text: str, affects: str = "state") -> None:
        self.scene.working.append(rule.step(text, affects))
