"""Seeking someone through Circles, and the contact who may become a relationship."""

from emberwheel.base.fields import Key
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.person import Person
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.advancement.difficulty import MOST_LOGGED
from emberwheel.rules.society.circles import (
    FIRST_MEETING,
    RELATIONSHIP,
    Enmity,
    Search,
    seek,
    standing_modifier,
    tests_to_befriend,
)
from emberwheel.rules.testing.attempt import RuledModifier
from emberwheel.sheets.reading import named, require
from emberwheel.sheets.sheet import Facts
from emberwheel.sheets.society import Affiliation, Contact, Reputation

CIRCLES = "Circles"


class PlayCirclesRequest(Search, Roll, RollingRequest):
    contact: Key | None = None
    """Who is sought. One on the sheet is easier to find; a new one joins it if the test exceeds
    its obstacle."""
    reputation: Key | None = None
    """The name of a reputation on the sheet that fits."""
    affiliation: Key | None = None
    """The name of an affiliation on the sheet that fits."""


class PlayCirclesResult(PlayResult):
    passed: bool
    """Whether the person was found."""
    named_contact: bool
    """Whether they are a named contact, from this test or an earlier one."""
    relationship: bool
    """Whether they are now a relationship."""
    enmity: Enmity | None
    """After a failure, what the enemy whom the GM may bring in is worth."""


def _gather(request: PlayCirclesRequest, gathering: Gathering) -> None:
    request.check_is_of(CIRCLES)
    reader = gathering.roll(request, CIRCLES)
    reader.pick(*_standings(request, reader.sheet))
    if request.contact:
        reader.pick(named(reader.sheet.contacts, request.contact))


@moment(_gather, Part.ACTION)
def play_circles(request: PlayCirclesRequest, scene: Scene) -> PlayCirclesResult:
    """Test Circles to find someone, with a reputation and an affiliation, and keep the contact."""
    seeker = scene.person(request.who)
    contact = named(seeker.facts.contacts, request.contact) if request.contact else None
    standings = [_modifier(each) for each in _standings(request, seeker.facts)]
    turn = scene.begin(request, ability=CIRCLES, modifiers=standings)
    search = request.model_copy(update={"named_contact": True}) if contact else request
    with turn.pointing():
        test = seek(turn.attempt, search, turn.dice)
    scene.record(turn, test)

    if request.contact and test.named_contact:
        needed = tests_to_befriend(turn.attempt.ability, sum(each.dice for each in standings))
        contact = _count_meeting(scene, seeker, contact, request.contact, needed)
    return PlayCirclesResult.extending(
        scene.close(scene.rolls[0].summary),
        passed=test.passed,
        named_contact=test.named_contact,
        relationship=contact is not None and contact.relationship,
        enmity=test.enmity,
    )


def _standings(request: PlayCirclesRequest, facts: Facts) -> list[Reputation | Affiliation]:
    found: list[Reputation | Affiliation] = []
    if name := request.reputation:
        found.append(require(facts, facts.reputations, name, "reputation", "/reputation"))
    if name := request.affiliation:
        found.append(require(facts, facts.affiliations, name, "affiliation", "/affiliation"))
    return found


def _modifier(standing: Reputation | Affiliation) -> RuledModifier:
    infamous = isinstance(standing, Reputation) and standing.infamous
    return standing_modifier(standing.name, standing.dice, infamous)


def _count_meeting(
    scene: Scene, seeker: Person, contact: Contact | None, name: str, needed: int
) -> Contact:
    if contact is None:
        contact = Contact(name=name)
        seeker.add("contacts", contact, "/contact")
        scene.working.append(FIRST_MEETING.step("The test that names them counts", "relationship"))
    if contact.relationship:
        return contact
    sought = min(contact.sought + 1, MOST_LOGGED)
    met = Contact(name=contact.name, sought=sought, relationship=sought >= needed)
    seeker.replace("contacts", contact, met)
    scene.working.append(RELATIONSHIP.step(f"Sought {sought} of {needed} times", "relationship"))
    return met
