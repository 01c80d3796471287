"""What messages in a terminal must know about its user."""

import locale
import os
import re
import sys
from contextlib import suppress

from boxgames_core.text.catalogue import known_language


def command() -> str:
    """What the user types to start us: `boxgames`, unless run.py says otherwise."""
    return os.environ.get("BOXGAMES_COMMAND") or "boxgames"


def language() -> str:
    """The first of the user's languages that the box speaks, or else English."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    for name in [chosen] if chosen else _system_languages():
        with suppress(ValueError):
            return known_language(locale.normalize(re.split("[-_.@]", name)[0]))
    return "en"


def _system_languages() -> list[str]:
    """Windows sets no LANG, and on macOS only some terminals do."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import subprocess

        with suppress(OSError, subprocess.SubprocessError):
            ask = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
            answer = subprocess.run(ask, capture_output=True, text=True, timeout=5).stdout
            return re.findall(r"[\w-]+", answer)
    return [locale.setlocale(locale.LC_CTYPE)]
