"""Two tests held against each other."""

from typing import NamedTuple

from emberwheel.base.errors import EmberwheelError
from emberwheel.base.models import Choice, Model, Result, Step
from emberwheel.dice.pool import Spend
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import Throw, count_successes, show_faces, throw
from emberwheel.rules.testing.abilities import SKILLS, STATS
from emberwheel.rules.testing.attempt import Attempt
from emberwheel.rules.testing.building import Setup, TestObstacle
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import RolledTest, conclude
from emberwheel.tables.rulebook import Rule

NET = Rule("versus.net")
TIE = Rule("versus.tie")
UNSKILLED = Rule("versus.unskilled")
DOUBLE = Rule("versus.double")
OBSTACLE = Rule("versus.obstacle")


class Side(Choice):
    ACTOR = "actor"
    OPPONENT = "opponent"


class Winner(Choice):
    ACTOR = "actor"
    OPPONENT = "opponent"
    TIE = "tie"


class VersusRequest(Model):
    actor: Attempt
    opponent: Attempt
    defender: Side | None = None
    """Who takes a tie."""


class SideResult(RolledTest):
    passed: bool
    """Whether this side won."""
    net: int
    """Successes less this side's own Ob penalties, at least 0."""
    margin: int
    """What this side won by; negative if it lost."""
    obstacle: TestObstacle
    """The other side's successes, with this side's penalties."""


class VersusResult(Result):
    winner: Winner
    margin: int
    actor: SideResult
    opponent: SideResult
    effects: list[Effect]
    """Both sides' effects."""
    working: list[Step]


class _Contender(NamedTuple):
    side: Side
    setup: Setup
    thrown: Throw
    times: int
    """How many times the other's net this side's is held against."""

    @property
    def net(self) -> int:
        return self.setup.net(self.thrown.successes)

    @property
    def calls_on(self) -> bool:
        return Spend.CALL_ON in self.setup.attempt.after


def versus_test(request: VersusRequest, dice: Dice) -> VersusResult:
    """Test one ability against another."""
    first, second = _set_up(request.actor, Side.ACTOR), _set_up(request.opponent, Side.OPPONENT)
    hampered = _is_hampered(first, second), _is_hampered(second, first)
    times = [DOUBLE["times"] if each and not all(hampered) else 1 for each in hampered]
    thrown = throw(first.pool, request.actor.after, dice)
    actor = _Contender(Side.ACTOR, first, thrown, times[0])
    thrown = throw(second.pool, request.opponent.after, dice, "opponent")
    opponent = _Contender(Side.OPPONENT, second, thrown, times[1])

    lead = _lead(actor, opponent) if opponent.times == 1 else -_lead(opponent, actor)
    working = [
        UNSKILLED.step(f"The {each.side} is unskilled or lacks tools, and needs double", "winner")
        for each in (actor, opponent)
        if each.times > 1
    ]
    rule = DOUBLE if working else NET
    working.append(rule.step(f"Net {actor.net} against net {opponent.net}", "margin", abs(lead)))
    if lead:
        winner = Winner.ACTOR if lead > 0 else Winner.OPPONENT
        verdict = f"the {winner} wins by {abs(lead)}"
    else:
        winner = _break_tie(actor, opponent, request.defender)
        verdict = "a tie" if winner is Winner.TIE else f"the {winner} takes the tie"
    working.append((rule if lead else TIE).step(verdict.capitalize(), "winner"))

    sides = _report(actor, opponent, lead, winner), _report(opponent, actor, -lead, winner)
    return VersusResult(
        summary=f"{request.actor.ability} {show_faces(actor.thrown.dice)} versus "
        f"{request.opponent.ability} {show_faces(opponent.thrown.dice)}: {verdict}",
        winner=winner,
        margin=abs(lead),
        actor=sides[0],
        opponent=sides[1],
        effects=sides[0].effects + sides[1].effects,
        working=working,
    )


def _set_up(attempt: Attempt, side: Side) -> Setup:
    try:
        return Setup(attempt)
    except EmberwheelError as refusal:
        raise refusal.within(f"/{side}") from None


def _is_hampered(own: Setup, other: Setup) -> bool:
    stat_facing_skill = own.kind in STATS and other.kind in SKILLS
    return own.attempt.beginners_luck or own.attempt.no_tools or stat_facing_skill


def _lead(own: _Contender, other: _Contender) -> int:
    over = own.net - own.times * other.net
    return over if over >= 0 else own.net // own.times - other.net


def _break_tie(actor: _Contender, opponent: _Contender, defender: Side | None) -> Winner:
    if actor.calls_on != opponent.calls_on:
        return Winner.ACTOR if actor.calls_on else Winner.OPPONENT
    return Winner(defender) if defender else Winner.TIE


def _report(own: _Contender, other: _Contender, margin: int, winner: Winner) -> SideResult:
    thrown, to_reach, penalty = own.thrown, other.thrown.successes, own.setup.penalty
    passed = winner.value == own.side.value
    if not (margin or passed or own.calls_on or Spend.CALL_ON in thrown.available):
        # With no failure to reroll, a call-on can still break the tie.
        thrown = thrown._replace(available=[*thrown.available, Spend.CALL_ON])
    obstacle = TestObstacle(
        final=max(to_reach * own.times + penalty, 1), counted=max(to_reach + penalty, 1)
    )
    working = [
        *own.setup.working,
        OBSTACLE.step(
            f"Against {count_successes(to_reach)}: Ob {obstacle.final}",
            "obstacle",
            obstacle.final - penalty,
        ),
        *thrown.working,
        NET.step(f"Net {own.net}", "net", own.net),
    ]
    setup = own.setup
    rolled = conclude(setup, thrown, obstacle.counted, passed, working)
    return SideResult(
        summary=f"{own.setup.attempt.ability}: net {own.net} {show_faces(thrown.dice)}",
        passed=passed,
        net=own.net,
        margin=margin,
        obstacle=obstacle,
        successes=thrown.successes,
        pool=setup.size,
        advancement=rolled.advancement,
        helpers=rolled.helpers,
        dice=thrown.dice,
        spent=rolled.spent,
        available_after=thrown.available,
        effects=rolled.effects,
        working=working,
    )
