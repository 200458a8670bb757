"""`emberwheel conformance` against commands, and the reports that it makes."""

import shlex
import sys
from xml.etree import ElementTree

import pytest

from emberwheel.base.errors import EmberwheelError

# Does whatever the request's `do` says, and otherwise reports one success.
PUPPET = """
import json, os, sys, time
for line in sys.stdin:
    question = json.loads(line)
    exec(question["request"].get("do", "print(json.dumps({'result': {'successes': 1}}))"))
    sys.stdout.flush()
"""
COMMAND = "--", sys.executable, "-S", "-c", PUPPET
RULING = {"rules": [{"id": "house.rule", "standing": "ruling"}]}
WRONG = {"expect": {"successes": 2, "dice": []}}
REFUSED = {"expect": None, "refusal": {"code": "against_the_rules", "rule": "artha.once"}}

pytestmark = pytest.mark.programs  # Each starts a tool.


def does(code):
    return {"request": {"do": code}}


def says(line):
    return does(f"print({line!r})")


def statuses(report):
    return [case["status"] for case in report["cases"]]


def test_a_difference_is_reported_under_its_rule(conform, case_file):
    code, output = conform("--cases", case_file({}, WRONG), *COMMAND)
    assert code == 1
    assert output.startswith("dice.successes (known): 1 passed, 1 failed\n")
    assert "/successes: expected 2, got 1" in output
    assert "/dice: expected [], got nothing" in output


def test_only_verbose_lists_everything(conform, case_file):
    path = case_file(RULING, *[WRONG] * 5)
    brief, verbose = (conform("--cases", path, *more, *COMMAND)[1] for more in ([], ["--verbose"]))
    assert "and 2 more" in brief
    assert [word in brief for word in ("house.rule (", "case-5")] == [False, False]
    assert [word in verbose for word in ("house.rule (", "case-5")] == [True, True]


@pytest.mark.parametrize(
    ("case", "status"),
    [
        (says('{"not_implemented": true}'), "not_implemented"),
        (says('\n\ufeff{"id": "case-1", "result": {"successes": 1.0}}\r'), "passed"),
        (says('{"result": {"successes": true}}'), "failed"),
        (says('{"result": {"successes": ["\\ud800", 1e999]}}'), "failed"),
        (says('{"result": null}'), "failed"),
        (says('{"refusal": {"code": "unreadable"}}'), "failed"),
        (REFUSED, "failed"),
        (REFUSED | says('{"refusal": {"code": "against_the_rules"}}'), "failed"),
        (
            REFUSED | says('{"refusal": {"code": "against_the_rules", "rule": "artha.once"}}'),
            "passed",
        ),
    ],
)
def test_answers_are_judged(conform, case_file, case, status):
    code, report = conform("--json", "--cases", case_file({}, case), *COMMAND)
    assert (code, statuses(report)) == (int(status == "failed"), ["passed", status])


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (does("sys.exit(3)"), "exited with code 3"),
        (does("time.sleep(600)"), "No answer came in 3 s"),
        (says('Loading...\n{"result": {"successes": 7}}'), "wrote 'Loading...'"),
        (does("os.write(1, b'\\xff\\n')"), "wrote"),
        (says('{"successes": 1}'), "has result, refusal or not_implemented"),
        (says('{"id": "case-0", "result": {"successes": 1}}'), "another case's id"),
    ],
)
def test_a_fault_costs_only_its_own_case(conform, case_file, case, message):
    code, report = conform("--json", "--timeout", 3, "--cases", case_file({}, case, {}), *COMMAND)
    assert (code, statuses(report)) == (1, ["passed", "error", "passed"])
    assert message in report["cases"][1]["message"]


@pytest.mark.parametrize(
    "option",
    [("--skip-rule", "house.rule"), ("--skip-standing", "ruling"), ("--rule", "dice.successes")],
)
def test_skipped_cases_cannot_fail(conform, case_file, option):
    code, report = conform("--json", "--cases", case_file({}, WRONG | RULING), *option, *COMMAND)
    assert (code, statuses(report)) == (0, ["passed", "skipped"])


def test_a_command_may_be_one_argument(conform, case_file):
    report = "Exercised: dice.successes\nConforms: 1 passed; 1 of 1 rule exercised\n"
    assert conform("--cases", case_file({}), shlex.join(COMMAND[1:])) == (0, report)


def test_junit_counts_each_case_once(conform, case_file, tmp_path):
    two_rules = {"rules": [{"id": id, "standing": "known"} for id in ("a.first", "b.second")]}
    odd = {"description": "<&\x00\uffff>"}
    path = case_file({}, WRONG | two_rules | odd, says("junk"), RULING)
    xml = tmp_path / "reports" / "junit.xml"
    conform("--cases", path, "--skip-standing", "ruling", "--junit", xml, *COMMAND)
    root = ElementTree.parse(xml).getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors", "skipped")] == list("4111")
    assert len(root.findall(".//testcase")) == 4
    failure = root.find("testsuite[@name='a.first']/testcase[@name='case-1']/failure")
    assert "b.second" in failure.get("message")
    assert "expected 2, got 1" in failure.text


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("--skip-rule", "dice.sucesses", *COMMAND), "Did you mean dice.successes"),
        (("--skip-standing", "known", *COMMAND), "No case is left"),
        (("--api-key", "k", *COMMAND), "is for a URL"),
        (("--junit", ".", *COMMAND), "cannot be written"),
        (("no-such-program",), "cannot be run"),
        (("it's",), "cannot be run"),
        (("--", sys.executable, "-c", "pass"), "Gave up .* exited with code 0"),
    ],
)
def test_a_run_that_cannot_be_made_says_why(conform, case_file, arguments, cure):
    with pytest.raises(EmberwheelError, match=cure):
        conform("--cases", case_file({}, {}, {}), *arguments)


def test_a_tool_that_implements_nothing_does_not_conform(conform, case_file):
    with pytest.raises(EmberwheelError, match="implements none"):
        conform("--cases", case_file(says('{"not_implemented": true}')), *COMMAND)


def test_a_tool_that_never_reads_is_given_up(conform, case_file):
    path = case_file(*[{"request": {"padding": "x" * 200_000}}] * 3)
    with pytest.raises(EmberwheelError, match=r"Gave up .* No answer"):
        conform(
            *("--cases", path, "--timeout", 0.1, "--"),
            *(sys.executable, "-c", "import time; time.sleep(600)"),
        )


@pytest.mark.parametrize("option", [("--timeout", "nan"), ("--skip-standing", "sure")])
def test_bad_usage_exits_with_2(conform, option):
    with pytest.raises(SystemExit, match="2"):
        conform(*option, *COMMAND)
