import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519, x25519
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_private_key,
)

from emberwheel.audit.keys import BadKey, Keyring, generate_pem


def pem_of(key, form=PrivateFormat.PKCS8, encryption=None):
    return key.private_bytes(Encoding.PEM, form, encryption or NoEncryption()).decode()


def test_our_keys_and_openssls_are_read_alike():
    for pem in (generate_pem(), pem_of(ed25519.Ed25519PrivateKey.generate())):
        theirs = load_pem_private_key(pem.encode(), None)
        assert pem_of(theirs) == pem
        assert Keyring.from_pem(pem).signer.sign(b"luck") == theirs.sign(b"luck")


def test_other_keys_are_refused():
    key = ed25519.Ed25519PrivateKey.generate()
    whole = pem_of(key).splitlines()
    for pem in (
        pem_of(x25519.X25519PrivateKey.generate()),
        pem_of(key, encryption=BestAvailableEncryption(b"password")),
        pem_of(key, PrivateFormat.OpenSSH),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode(),
        "\n".join([whole[0], whole[1][:-4], whole[2]]),
        "\n".join([whole[0], whole[1][:-1] + "?", whole[2]]),
    ):
        with pytest.raises(BadKey, match="key 1"):
            Keyring.from_pem(pem)
