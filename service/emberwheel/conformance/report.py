"""A run's verdicts, by rule: for a terminal, as JSON and as JUnit XML."""

import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from emberwheel.base.text import one_line, plural, spoken
from emberwheel.conformance.cases import CitedRule
from emberwheel.conformance.findings import Coverage, broken, coverage, only_lacks_fields, suspects
from emberwheel.conformance.runner import Status, Verdict
from emberwheel.tables.rulebook import RULES

_CASES_SHOWN = 3
_WIDTH = 100
_NOT_XML = re.compile("[\ufffe\uffff]")


def conforms(verdicts: Sequence[Verdict]) -> bool:
    return not broken(verdicts)


def as_text(verdicts: Sequence[Verdict], verbose: bool = False) -> str:
    """The broken rules, the rules that were and were not exercised, and the verdict."""
    covered = coverage(verdicts)
    lines = [*_rule_lines(verdicts, verbose), *_coverage_lines(covered)]
    if lacking := sum(map(only_lacks_fields, verdicts)):
        lines.append(f"{plural(lacking, 'case')} failed only for missing fields: see --partial.")
    extent = f"{len(covered.exercised)} of {plural(sum(map(len, covered)), 'rule')} exercised"
    if covered.in_part:
        extent += f", and {len(covered.in_part)} in part"
    verdict = "Conforms" if conforms(verdicts) else "Does not conform"
    lines.append(f"{verdict}: {_tally(verdicts)}; {extent}")
    return "\n".join(map(one_line, lines))


def as_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The same shape as the ES module's report."""
    return {
        "conforms": conforms(verdicts),
        "counts": _counts(verdicts),
        "suspects": suspects(verdicts),
        "coverage": coverage(verdicts)._asdict(),
        "rules": [
            {"id": rule.id, "standing": rule.standing, **_counts(cited)}
            for rule, cited in _by_rule(verdicts)
        ],
        "cases": [
            {
                "id": case.id,
                "description": case.description,
                "operation": case.operation,
                "rules": [rule.id for rule in case.rules],
                "status": status,
                "message": message,
                "differences": [difference._asdict() for difference in differences],
                "unchecked": list(unchecked),
            }
            for case, status, message, differences, unchecked in verdicts
        ],
    }


def as_junit(verdicts: Sequence[Verdict]) -> bytes:
    """A test suite for each rule. A case stands under the first that it cites, to count once."""
    suites = defaultdict(list)
    for verdict in verdicts:
        suites[_xml(verdict.case.rules[0].id)].append(verdict)
    root = Element("testsuites", _junit_counts(verdicts), name="emberwheel conformance")
    for rule, members in sorted(suites.items()):
        suite = SubElement(root, "testsuite", _junit_counts(members), name=rule)
        for verdict in members:
            element = SubElement(suite, "testcase", classname=rule, name=_xml(verdict.case.id))
            _add_outcome(element, verdict)
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _add_outcome(element: Element, verdict: Verdict) -> None:
    case = verdict.case
    if verdict.status in (Status.FAILED, Status.ERROR):
        rules = ", ".join(f"{rule.id} ({rule.standing})" for rule in case.rules)
        tag = "failure" if verdict.status is Status.FAILED else "error"
        outcome = SubElement(element, tag, message=_xml(f"{case.description}: {rules}"))
        outcome.text = "\n".join(map(_xml, _faults(verdict)))
    elif verdict.status is not Status.PASSED:
        SubElement(element, "skipped", message=spoken(verdict.status))


def _rule_lines(verdicts: Sequence[Verdict], verbose: bool) -> Iterator[str]:
    """Each suspect with the failures that it accounts for, then the other rules' counts."""
    places = {id: place for place, id in enumerate(suspects(verdicts))}
    groups = sorted(_by_rule(verdicts), key=lambda group: places.get(group[0].id, len(places)))
    listed: set[str] = set()
    for rule, cited in groups:
        heading = f"{rule.id} ({rule.standing}): {_tally(cited)}"
        if failures := [each for each in broken(cited) if each.case.id not in listed]:
            listed.update(each.case.id for each in failures)
            yield heading
            if rule.id in RULES.rows:
                yield f"  {RULES[rule.id].text}"
            yield from _failure_lines(failures, verbose)
            yield ""
        elif broken(cited):
            yield f"{heading}; those cases stand above"
        elif verbose:
            yield heading


def _failure_lines(failures: list[Verdict], verbose: bool) -> Iterator[str]:
    """Wrong answers come first, and of those the simplest."""
    failures = sorted(failures, key=lambda each: (only_lacks_fields(each), len(each.case.rules)))
    shown = failures if verbose else failures[:_CASES_SHOWN]
    for verdict in shown:
        yield f"  - {verdict.case.id}: {verdict.case.description}"
        yield from (f"      {line}" for line in _faults(verdict))
    if hidden := len(failures) - len(shown):
        yield f"  - and {hidden} more: see --verbose"


def _coverage_lines(covered: Coverage) -> Iterator[str]:
    for title, ids in (
        ("Exercised", covered.exercised),
        ("Exercised in part", covered.in_part),
        ("Not exercised", covered.not_exercised),
    ):
        if ids:
            yield from textwrap.wrap(f"{title}: {', '.join(ids)}", _WIDTH, subsequent_indent="  ")


def _by_rule(verdicts: Sequence[Verdict]) -> list[tuple[CitedRule, list[Verdict]]]:
    groups = defaultdict(list)
    for verdict in verdicts:
        for rule in verdict.case.rules:
            groups[rule].append(verdict)
    return sorted(groups.items(), key=lambda group: group[0].id)


def _faults(verdict: Verdict) -> Iterator[str]:
    if verdict.message:
        yield verdict.message
    for pointer, expected, claimed, missing in verdict.differences:
        got = "nothing" if missing else json.dumps(claimed)
        yield f"{pointer or 'The answer'}: expected {json.dumps(expected)}, got {got}"


def _counts(verdicts: Sequence[Verdict]) -> dict[str, int]:
    counts = Counter(verdict.status for verdict in verdicts)
    return {status.value: counts[status] for status in Status}


def _tally(verdicts: Sequence[Verdict]) -> str:
    return ", ".join(f"{n} {spoken(status)}" for status, n in _counts(verdicts).items() if n)


def _junit_counts(verdicts: Sequence[Verdict]) -> dict[str, str]:
    counts = _counts(verdicts)
    return {
        "tests": str(len(verdicts)),
        "failures": str(counts[Status.FAILED]),
        "errors": str(counts[Status.ERROR]),
        "skipped": str(counts[Status.SKIPPED] + counts[Status.NOT_IMPLEMENTED]),
    }


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", one_line(text))
