"""Measures Emberwheel beside a bare Starlette echo, Express and icepool, and prints Markdown.

A default run takes about four minutes, and wants an idle machine. A wrong answer fails the run;
a missed target is only reported.

examples:
  scripts/bench
  scripts/bench --only rest graphql --seconds 2 --rounds 3
"""

import argparse
import sys

from bench import memory, odds, speed
from bench.harness import Failed, Workshop
from bench.report import RATIOS, report

# Each measure, and the loads that it needs.
MEASURES = {
    **{ratio.load: {ratio.load, ratio.against} for ratio in reversed(RATIOS)},
    "express": {"express", "rest", "echo"},
    "odds": set(),
    "memory": set(),
}


def main():
    options = _options()
    loads = set().union(*(MEASURES[name] for name in options.only))
    try:
        with Workshop() as workshop:
            pace = options.seconds, options.rounds, options.connections
            rates = speed.measure(loads, workshop, *pace) if loads else {}
        times = odds.measure(options.rounds) if "odds" in options.only else None
        with Workshop() as workshop:
            sizes = memory.measure(workshop, options.requests) if "memory" in options.only else {}
    except Failed as failure:
        sys.exit(f"The run failed. {failure}")
    print(report(options, rates, times, sizes))


def _options():
    parser = argparse.ArgumentParser(
        "scripts/bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = sorted(MEASURES)
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="NAME", help=", ".join(names)
    )
    for name, least, default, most, what in (
        ("seconds", 1, 3, 60, "for each load in each round"),
        ("rounds", 1, 5, 25, "to take the median of"),
        ("connections", 1, 16, 512, "kept busy at once"),
        ("requests", 10, 200_000, 2_000_000, "for the memory measure"),
    ):
        parser.add_argument(
            f"--{name}",
            type=_whole(least, most),
            default=default,
            metavar="N",
            help=f"{what} (default: {default})",
        )
    return parser.parse_args()


def _whole(least, most):
    def number(text):
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"expected {least} to {most}")
        return int(text)

    return number


if __name__ == "__main__":
    main()
