"""A run's verdicts, by rule: for a terminal, as JSON and as JUnit XML."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from emberwheel.base.text import one_line, spoken
from emberwheel.conformance.cases import CitedRule
from emberwheel.conformance.runner import Status, Verdict
from emberwheel.tables.rulebook import RULES

_BROKEN = Status.FAILED, Status.ERROR
_CASES_SHOWN = 3
_NOT_XML = re.compile("[\ufffe\uffff]")


def conforms(verdicts: Sequence[Verdict]) -> bool:
    return not _broken(verdicts)


def as_text(verdicts: Sequence[Verdict], verbose: bool = False) -> str:
    """Each broken rule with its first few cases, or every rule and every failure."""
    lines = []
    # The rule that the most failures share is the likeliest cause, so it comes first.
    for rule, cited in sorted(_by_rule(verdicts), key=lambda group: -len(_broken(group[1]))):
        broken = _broken(cited)
        if broken or verbose:
            lines.append(f"{rule.id} ({rule.standing}): {_tally(cited)}")
        if broken and rule.id in RULES.rows:
            lines.append(f"  {RULES[rule.id].text}")
        shown = broken if verbose else broken[:_CASES_SHOWN]
        for verdict in shown:
            lines.append(f"  - {verdict.case.id}: {verdict.case.description}")
            lines += [f"      {line}" for line in _faults(verdict)]
        if hidden := len(broken) - len(shown):
            lines.append(f"  - and {hidden} more: see --verbose")
        if broken:
            lines.append("")
    lines.append(f"{'Conforms' if conforms(verdicts) else 'Does not conform'}: {_tally(verdicts)}")
    return "\n".join(map(one_line, lines))


def as_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The same shape as the ES module's report."""
    return {
        "conforms": conforms(verdicts),
        "counts": _counts(verdicts),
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
            }
            for case, status, message, differences in verdicts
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
    if verdict.status in _BROKEN:
        rules = ", ".join(f"{rule.id} ({rule.standing})" for rule in case.rules)
        tag = "failure" if verdict.status is Status.FAILED else "error"
        outcome = SubElement(element, tag, message=_xml(f"{case.description}: {rules}"))
        outcome.text = "\n".join(map(_xml, _faults(verdict)))
    elif verdict.status is not Status.PASSED:
        SubElement(element, "skipped", message=spoken(verdict.status))


def _broken(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.status in _BROKEN]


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
