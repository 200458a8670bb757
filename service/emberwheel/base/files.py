"""Text as people save it."""

import json


def decode_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, with or without a byte order mark. Raises `UnicodeDecodeError`."""
    return data.decode(json.detect_encoding(data))
