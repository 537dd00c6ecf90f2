"""A room's code, which is read off a projector from the back row."""

import re
import secrets

# None of 0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V. Eight of these make 17 billion codes.
ALPHABET = "ACEFHJKMNPRTWXY3479"
LENGTH = 8


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def shown(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def read(typed: str) -> str:
    """Case, spaces and dashes don't matter."""
    return re.sub(r"[\W_]", "", typed).upper()[: 2 * LENGTH]
