"""Check a receipt with no server. Exits with 1 if it is not valid.

examples:
  curl -o jwks.json http://127.0.0.1:8000/.well-known/jwks.json
  emberwheel verify eyJhbGciOi... --jwks jwks.json
  emberwheel verify receipt.txt --jwks jwks.json --json
"""

import argparse
import json
import os

from emberwheel.base.errors import MalformedJson, Unreadable
from emberwheel.cli._files import read_text

_CHOSEN_BY_THE_ROLLER = ("request", "outcome", "nonce")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("receipt", help="a receipt, its verify link, a file that holds one, or -")
    parser.add_argument("--jwks", metavar="FILE", required=True, help="the server's public keys")
    parser.add_argument("--json", action="store_true", help="print the whole verification as JSON")


def run(args: argparse.Namespace) -> int:
    from emberwheel.audit.keys import BadKey, read_jwks
    from emberwheel.base.budget import Budget
    from emberwheel.base.json import read_json
    from emberwheel.operations.registry import OPERATIONS
    from emberwheel.operations.verify import verify

    try:
        keys = read_jwks(read_json(read_text(args.jwks)))
    except (BadKey, MalformedJson) as fault:
        raise Unreadable(f"--jwks {args.jwks}: {fault}") from None
    # Unlike `Path.is_file`, this is not upset by a receipt that is too long to be a file's name.
    in_file = args.receipt == "-" or os.path.isfile(args.receipt)  # noqa: PTH113
    text = read_text(args.receipt) if in_file else args.receipt
    checked = verify(text, keys, OPERATIONS, Budget())
    if args.json:
        print(checked.model_dump_json(indent=2, ensure_ascii=True))
        return 0 if checked.valid else 1
    print(checked.summary)
    facts = checked.model_dump(mode="json", exclude_none=True)
    for name in ("source", "operation", "request", "outcome", "commitment", "nonce", "issued_at"):
        if name in facts:
            shown = _quoted(facts[name]) if name in _CHOSEN_BY_THE_ROLLER else facts[name]
            print(f"  {name}: {shown}")
    return 0 if checked.valid else 1


def _quoted(value: object) -> str:
    """As ASCII JSON, with no run of spaces that could push a roller's words onto a new line."""
    return json.dumps(value).replace("  ", " \\u0020")
