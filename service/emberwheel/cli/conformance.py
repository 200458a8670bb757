"""Run the conformance suite against a server or a command.

examples:
  emberwheel conformance http://127.0.0.1:8000
  emberwheel conformance --partial --junit report.xml -- node adapter.mjs
  emberwheel conformance --skip-standing ruling --skip-rule test.linked -- ./my-tool --stdio
  emberwheel conformance --cases house-rules.json --json http://127.0.0.1:8000

A command reads one question a line:
  {"id": "...", "operation": "rolls", "request": {"pool": "B2"}, "faces": [4, 1]}
and answers each with one of these lines:
  {"result": {"successes": 1}}
  {"refusal": {"code": "against_the_rules", "rule": "test.no_dice"}}
  {"not_implemented": true}

exit codes: 0 conforms; 1 a case failed; 2 bad usage, or the target could not be tested
"""

import argparse
import json
import os
import shlex
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emberwheel.conformance.runner import Target

_LONGEST_TIMEOUT = 3600


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target", nargs="+", metavar="TARGET", help="a URL, or (after --) a command"
    )
    for flag, metavar, kind, purpose in (
        ("--cases", "PATH", Path, "run this case file or folder, not the published suite"),
        ("--rule", "ID", str, "run only the cases that cite this rule"),
        ("--skip-rule", "ID", str, "skip the cases that cite this rule"),
    ):
        parser.add_argument(
            flag,
            metavar=metavar,
            type=kind,
            action="append",
            default=[],
            help=f"{purpose}; repeats",
        )
    parser.add_argument(
        "--skip-standing",
        choices=("printed", "rebuilt", "known", "ruling"),
        action="append",
        default=[],
        help="skip the cases that cite a rule of this standing; repeats",
    )
    parser.add_argument(
        "--partial", action="store_true", help="compare only the fields that the tool returns"
    )
    parser.add_argument("--api-key", metavar="KEY", help="for a URL (default: $EMBERWHEEL_API_KEY)")
    parser.add_argument(
        "--timeout", metavar="SECONDS", type=_seconds, default=10.0, help="per case (default: 10)"
    )
    parser.add_argument("--junit", metavar="FILE", type=Path, help="also write JUnit XML here")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--verbose", action="store_true", help="list every rule and every failure")


def run(args: argparse.Namespace) -> int:
    from emberwheel.base.errors import Unreadable
    from emberwheel.conformance import report
    from emberwheel.conformance.runner import Selection, run_suite
    from emberwheel.conformance.suite import load, published_suite

    suite = load(args.cases) if args.cases else published_suite()
    selection = Selection(args.rule, args.skip_rule, args.skip_standing)
    with closing(_target(args)) as target:
        verdicts = run_suite(suite, target, selection, args.partial)
    if args.json:
        print(json.dumps(report.as_json(verdicts), indent=2))
    else:
        print(report.as_text(verdicts, args.verbose))
    if args.junit:
        try:
            args.junit.parent.mkdir(parents=True, exist_ok=True)
            args.junit.write_bytes(report.as_junit(verdicts))
        except OSError as failure:
            raise Unreadable(f"{args.junit} cannot be written: {failure.strerror}.") from None
    return 0 if report.conforms(verdicts) else 1


def _target(args: argparse.Namespace) -> "Target":
    from emberwheel.base.errors import ConflictingFields
    from emberwheel.conformance.command_target import CommandTarget
    from emberwheel.conformance.url_target import UrlTarget

    first, *rest = args.target
    if first.lower().startswith(("http://", "https://")):
        if rest:
            raise ConflictingFields("Give one URL, with nothing after it but options.")
        return UrlTarget(first, args.timeout, args.api_key or os.environ.get("EMBERWHEEL_API_KEY"))
    if args.api_key:
        raise ConflictingFields("--api-key is for a URL: start it with http:// or https://.")
    return CommandTarget(args.target if rest else _words(first), args.timeout)


def _words(command: str) -> list[str]:
    """A whole command may come as one argument, in quotes."""
    try:
        return [command] if Path(command).is_file() else shlex.split(command) or [command]
    except (OSError, ValueError):
        return [command]


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= _LONGEST_TIMEOUT:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number of seconds above 0, up to {_LONGEST_TIMEOUT}")
