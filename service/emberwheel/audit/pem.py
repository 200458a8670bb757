"""Ed25519 private keys as PEM text (RFC 7468 and RFC 8410).

asn1crypto does the reading, since `cryptography` would load OpenSSL again into every worker.
"""

import base64

from asn1crypto import pem
from asn1crypto.core import OctetString
from asn1crypto.keys import PrivateKeyInfo

KEY_BYTES = 32
_BEGIN, _END, _DASHES = "-----BEGIN ", "-----END ", "-----"


class BadKey(ValueError):
    """A key file or a key set cannot be used."""


def write_pem(private: bytes) -> str:
    key = PrivateKeyInfo(
        {
            "version": 0,
            "private_key_algorithm": {"algorithm": "ed25519"},
            "private_key": OctetString(private),
        }
    )
    armored: bytes = pem.armor("PRIVATE KEY", key.dump())
    return armored.decode()


def read_pem(text: str) -> list[bytes]:
    """Each private key in the text. Anything between the keys is a comment."""
    # Some hosts cannot hold a line break in a variable: they escape it, or turn it into a space.
    blocks = text.replace("\\n", "\n").split(_BEGIN)[1:]
    whole = [block for block in blocks if _END in block]
    if not whole or len(whole) != text.count(_BEGIN.strip()):
        raise BadKey("expected whole PEM private keys, as `emberwheel keygen` writes them")
    keys = []
    for number, block in enumerate(blocks, 1):
        try:
            keys.append(_read_block(block))
        except (KeyError, TypeError, ValueError):
            detail = f"key {number} is not an unencrypted Ed25519 private key in PKCS #8"
            raise BadKey(detail) from None
    return keys


def _read_block(block: str) -> bytes:
    label, _, lines = block.partition(_END)[0].partition(_DASHES)
    body = "".join(lines.split())
    # The library skips stray characters, and so would sign with a key that is commented out.
    base64.b64decode(body, validate=True)
    _, _, der = pem.unarmor(f"{_BEGIN}{label}{_DASHES}\n{body}\n{_END}{label}{_DASHES}".encode())
    key = PrivateKeyInfo.load(der)
    private = key["private_key"].native
    if key.algorithm != "ed25519" or len(private) != KEY_BYTES:
        raise ValueError("another kind of key")
    return bytes(private)
