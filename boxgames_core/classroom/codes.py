"""What people type to get in, and the secrets by which a class knows their browsers."""

import re
import secrets
import unicodedata
from hashlib import sha256

from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.typed import tidy_name
from boxgames_core.text import Text

LETTERS = "BCDFGHJKMNPQRSTWXZ"
"""Without vowels they spell no word, and none looks like a digit or like another."""
CODE_LENGTH = 6
MOST_NAME_LETTERS = 40

_SEPARATORS = re.compile(r"[\s.'’‐–-]")


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """
    >>> read_code(" bcd-fgh\\n")
    'BCDFGH'
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:100])).upper()


def read_name(typed: str) -> str:
    """
    >>> read_name("\\ufeff Zoe\\u0308 \\t B. ")
    'Zoë B.'
    """
    too_long = Refused(Text("class.name.long", most=MOST_NAME_LETTERS))
    if len(typed) > 20 * MOST_NAME_LETTERS:
        raise too_long
    if not (name := tidy_name(typed)):
        raise Refused(Text("class.name.empty"))
    if len(name) > MOST_NAME_LETTERS:
        raise too_long
    return name


def same_name(one: str, other: str) -> bool:
    """
    >>> same_name("Anna-Lena K.", "anna lena k"), same_name("Mia K.", "Mia R.")
    (True, False)
    """
    return _SEPARATORS.sub("", one.casefold()) == _SEPARATORS.sub("", other.casefold())


def digest(secret: str) -> str:
    """The file holds only this, so a copy of it opens no class."""
    return sha256(secret.encode(errors="replace")).hexdigest()
