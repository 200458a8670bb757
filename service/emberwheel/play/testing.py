"""A test of any ability: rolled, or weighed without rolling."""

from emberwheel.base.budget import Budget
from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Obstacle
from emberwheel.base.text import key_of
from emberwheel.dice.sources import GivenDice
from emberwheel.play.core.asking import Part, RollingRequest, Work
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Turn
from emberwheel.rules.advancement.difficulty import Advancement
from emberwheel.rules.armor.clumsy_weight import HinderedTest
from emberwheel.rules.characters.skills import BUILT_IN, SkillList
from emberwheel.rules.society.resources import Means, pay_for
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import carry_options
from emberwheel.rules.testing.building import PoolSize, TestObstacle
from emberwheel.rules.testing.preview import Odds, weigh
from emberwheel.rules.testing.rolling import graduate, resolve
from emberwheel.rules.testing.versus import StoredResult
from emberwheel.sheets.opening import with_derived


class PlayTestRequest(Work, RollingRequest):
    obstacle: Obstacle | None = None
    """The successes needed. Without one the test is graduated, and only shows how well it goes."""


class PlayTestResult(PlayResult):
    passed: bool | None
    """Whether the test met its obstacle. Null for a graduated test."""
    successes: int
    """The successes rolled."""
    stored: StoredResult
    """This roll, for `play/versus` to hold a later one against."""


class PlayPreview(PlayResult):
    odds: Odds
    """The chance of passing, or for a graduated test, of one net success."""
    pool: PoolSize
    """The dice that would be thrown."""
    obstacle: TestObstacle
    """What they would have to reach."""
    advancement: Advancement
    """How the test would be rated, if it passed."""


def gather_work(work: Work, gathering: Gathering, at: str = "") -> None:
    if work.fatigue and key_of(work.ability) not in ("health", "forte"):
        detail = "Only Health and Forte are tested against fatigue: drop it."
        raise ConflictingFields(detail, f"{at}/fatigue")
    gathering.roll(work, at=at, hindered=_hindered(work))


def begin_work(work: Work, scene: Scene, at: str = "") -> Turn:
    return scene.begin(work, at=at, hindered=_hindered(work))


def _hindered(work: Work) -> HinderedTest | None:
    return HinderedTest.FATIGUE if work.fatigue else None


def _gather(request: PlayTestRequest, gathering: Gathering) -> None:
    gather_work(request, gathering)


@moment(_gather, Part.ACTION)
def play_test(request: PlayTestRequest, scene: Scene) -> PlayTestResult:
    """Test an ability by its name, and get the sheets back with the test logged."""
    turn = begin_work(request, scene)
    setup = turn.setup()
    if request.obstacle is None:
        scene.record(turn, graduate(setup, turn.dice))
    elif setup.kind is Kind.RESOURCES:  # Its failure is taxed, whichever moment asks for it.
        means = carry_options(turn.attempt, Means, ability=turn.attempt.ability)
        scene.record(turn, pay_for(means, request.obstacle, turn.dice))
    else:
        scene.record(turn, resolve(setup, request.obstacle, turn.dice))
    [roll] = scene.rolls
    return PlayTestResult.extending(
        scene.close(roll.summary),
        passed=roll.passed,
        successes=roll.successes,
        stored=StoredResult.of(setup, roll.successes),
    )


def preview_play(
    request: PlayTestRequest, skills: SkillList = BUILT_IN, budget: Budget | None = None
) -> PlayPreview:
    """Give the exact odds of a test on a sheet. Nothing is rolled, and nothing changes."""
    opening = play_test.open(request, skills)
    scene = Scene(opening.facts, opening.pledges, GivenDice((), budget))
    scene.spending.read(request, [Part.ACTION])
    turn = begin_work(request, scene)
    weighed = weigh(turn.setup(), request.obstacle, budget)
    return PlayPreview(
        summary=f"{turn.title}, {weighed.summary}",
        sheets=[with_derived(sheet) for sheet in opening.sheets],
        rolls=[],
        changes=[],
        offers=[],
        working=[*scene.working, *weighed.working],
        odds=weighed.odds,
        pool=weighed.pool,
        obstacle=weighed.obstacle,
        advancement=weighed.advancement,
    )
