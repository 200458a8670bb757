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


FIRST, SECOND = (ed25519.Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2))
BOTH = pem_of(FIRST) + pem_of(SECOND)


@pytest.mark.parametrize(
    "text",
    [
        BOTH,
        BOTH.replace("\n", "\r\n"),
        BOTH.replace("\n", "\r"),
        BOTH.replace("\n", "\\n"),
        BOTH.replace("\n", " "),
        BOTH.replace("\n", ""),
        BOTH.replace("\n", "\n\n  "),
        BOTH.replace("MC4C", "MC4C\n"),
        BOTH.replace("-----BEGIN", "\ufeff-----BEGIN"),
        BOTH.replace("-----BEGIN", "# Clé: made in May -- keep\n-----BEGIN") + "The end",
        f'"{BOTH}"',
    ],
    ids=range(11),
)
def test_a_key_file_opens_however_it_was_saved(text):
    found = [bytes(public) for public in Keyring.from_pem(text).public.values()]
    assert found == [key.public_key().public_bytes_raw() for key in (FIRST, SECOND)]


def test_a_key_with_attributes_and_its_public_half_opens():
    # The second example of RFC 8410, section 10.3.
    keys = Keyring.from_pem(
        "-----BEGIN PRIVATE KEY-----\n"
        "MHICAQEwBQYDK2VwBCIEINTuctv5E1hK1bbY8fdp+K06/nwoy/HU++CXqI9EdVhC\n"
        "oB8wHQYKKoZIhvcNAQkJFDEPDA1DdXJkbGUgQ2hhaXJzgSEAGb9ECWmEzf6FQbrB\n"
        "Z9w7lshQhqowtrbLDFw4rXAxZuE=\n"
        "-----END PRIVATE KEY-----\n"
    )
    assert bytes(keys.signer.public).hex().startswith("19bf44096984cdfe8541bac167dc3b96")


@pytest.mark.parametrize(
    "text",
    [
        "",
        BOTH[:-30],
        BOTH.replace("-----END PRIVATE KEY-----", "", 1),
        "".join(f"# {line}\n" for line in pem_of(FIRST).splitlines()) + pem_of(SECOND),
    ],
    ids=["empty", "cut short", "run together", "commented out"],
)
def test_a_damaged_file_is_refused_and_never_read_in_part(text):
    with pytest.raises(BadKey):
        Keyring.from_pem(text)
