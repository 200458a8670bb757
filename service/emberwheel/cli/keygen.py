"""Make a signing key.

examples:
  emberwheel keygen                      print a key, for EMBERWHEEL_SIGNING_KEY
  emberwheel keygen --out keys.pem       write it to a new file that only you can read
  emberwheel keygen --rotate keys.pem    put a new key first, and keep the rest as retired keys
"""

import argparse
import json
from pathlib import Path

from emberwheel.base.errors import Unreadable
from emberwheel.cli._files import read_text


def configure(parser: argparse.ArgumentParser) -> None:
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--out", metavar="FILE", type=_file, help="write to a new file")
    target.add_argument("--rotate", metavar="FILE", type=_file, help="add a key to a key file")
    parser.add_argument("--json", action="store_true", help="print JSON, with the public keys")


def run(args: argparse.Namespace) -> int:
    from emberwheel.audit.key_file import write_key_file
    from emberwheel.audit.keys import BadKey, Keyring, generate_pem

    pem, name = generate_pem(), args.out or args.rotate
    try:
        if args.rotate:
            retired = read_text(args.rotate)
            Keyring.from_pem(retired)
            pem += retired
            # Resolved, so that a link to the key file stays a link.
            write_key_file(Path(name).resolve(), pem, replace=True)
        elif args.out:
            write_key_file(Path(name), pem)
    except BadKey as fault:
        raise Unreadable(f"{name}: {fault}.") from None
    except FileExistsError:
        raise Unreadable(f"{name} exists: use --rotate to add a key to it.") from None
    except OSError as fault:
        raise Unreadable(f"{name} cannot be written: {fault.strerror}.") from None
    keys = Keyring.from_pem(pem)
    if args.json:
        place = {"file": name} if name else {"pem": pem}
        print(json.dumps({"kid": keys.signer.kid, **place, "jwks": keys.jwks()}, indent=2))
    else:
        print(f"{name} now signs with key {keys.signer.kid}." if name else pem.rstrip())
    return 0


def _file(name: str) -> str:
    # An unset shell variable must not send a private key to the terminal or a log.
    if name in ("", "-"):
        raise argparse.ArgumentTypeError("expected a file's name")
    return name
