"""What a run's verdicts say of the rules: which to suspect, and which were exercised."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from emberwheel.conformance.runner import Status, Verdict

# Nearly every case rests on these, each on those before it, so only their own cases cite them.
BASICS = ("dice.pool", "dice.successes", "test.obstacle")


class Coverage(NamedTuple):
    """Every rule that the cases cite, in one of three lists."""

    exercised: list[str]
    in_part: list[str]
    """Every case that passed had some field left uncompared."""
    not_exercised: list[str]


def broken(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.status in (Status.FAILED, Status.ERROR)]


def only_lacks_fields(verdict: Verdict) -> bool:
    return bool(verdict.differences) and all(each.missing for each in verdict.differences)


def suspects(verdicts: Sequence[Verdict]) -> list[str]:
    """A few rules that account for every failure between them, the likeliest cause first."""
    passes = Counter(_cited(each)[0] for each in _passed(verdicts))
    failures = broken(verdicts)
    named: list[str] = []
    for some in ([each for each in failures if not only_lacks_fields(each)], failures):
        unexplained = list(map(_cited, some))
        while unexplained := [cited for cited in unexplained if set(cited).isdisjoint(named)]:
            named.append(_likeliest(unexplained, passes))
    return named


def coverage(verdicts: Sequence[Verdict]) -> Coverage:
    passed = _passed(verdicts)
    whole = _rules_of([*broken(verdicts), *(each for each in passed if not each.unchecked)])
    in_part = _rules_of(passed) - whole
    return Coverage(sorted(whole), sorted(in_part), sorted(_rules_of(verdicts) - whole - in_part))


def _likeliest(failures: list[list[str]], passes: Counter[str]) -> str:
    """The rule that the most failures cite; of equals, the one whose own cases fare worst.

    Each failure is the rules that its case cites. A case is its first rule's own.
    """
    if basic := next((rule for rule in BASICS if [rule] in failures), None):
        return basic
    citing = Counter(rule for cited in failures for rule in cited)
    own = Counter(cited[0] for cited in failures)
    return max(sorted(citing), key=lambda rule: (citing[rule], own[rule] / (passes[rule] + 1)))


def _passed(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.status is Status.PASSED]


def _cited(verdict: Verdict) -> list[str]:
    return [rule.id for rule in verdict.case.rules]


def _rules_of(verdicts: Sequence[Verdict]) -> set[str]:
    return {rule.id for verdict in verdicts for rule in verdict.case.rules}
