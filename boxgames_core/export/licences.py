"""Whose software the static site hands out, and the whole text of each licence.

Pyodide's package has no licence texts, so they come from the SPDX list.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata

import spdx

from boxgames_core.export.files import Files
from boxgames_core.export.pyodide import Release
from boxgames_core.site.frame import LICENCES

_IN_PYODIDE = {
    "MPL-2.0": ["Pyodide and its hiwire, by the Pyodide contributors and Mozilla"],
    "Python-2.0": [
        "Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved. Its library"
        " is partly compiled and split in two, and otherwise as Pyodide has it. The notices of"
        " its smaller parts are at https://docs.python.org/3/license.html"
    ],
    "MIT": [
        "Emscripten, Copyright (c) Emscripten authors",
        "Parts of Node.js, Copyright Joyent, Inc. and other Node contributors",
        "musl, Copyright (c) Rich Felker, et al.",
        "libffi, Copyright (c) Anthony Green, Red Hat, Inc and others",
        "Expat, Copyright (c) Thai Open Source Software Center Ltd, Clark Cooper and maintainers",
        "HACL*, Copyright (c) INRIA, CMU, Microsoft Corporation and HACL* Contributors",
        "SipHash, Copyright (c) Marek Majkowski",
        "StackFrame and error-stack-parser, Copyright (c) Eric Wendelin and other contributors",
    ],
    "BSD-2-Clause": ["libmpdec, Copyright (c) Stefan Krah"],
    "BSD-3-Clause": [
        "Mersenne Twister, Copyright (c) Makoto Matsumoto and Takuji Nishimura",
        "cfuhash, Copyright (c) Don Owens",
        "Zstandard, Copyright (c) Meta Platforms, Inc. and affiliates",
    ],
    "Apache-2.0": ["LLVM's runtime libraries, by the LLVM Project, with the LLVM Exceptions"],
    "Zlib": ["zlib, Copyright (c) Jean-loup Gailly and Mark Adler"],
    "bzip2-1.0.6": ["bzip2, Copyright (c) Julian Seward"],
}
_SYMBOLS = (
    "latex2mathml comes with its __init__.py emptied. Its unimathsymbols.txt, which is unchanged,"
    " is Copyright (c) 2011 Günter Milde"
)
_BLANK_COPYRIGHT = re.compile(r"^Copyright \(c\) <.*\n+", re.MULTILINE)
_VARIABLE = re.compile(r"<<var;.*?original=(.*?);match=.*?>>|<<\w+Optional.*?>>")


def notice(releases: Iterable[Release], modules: Iterable[str]) -> Files:
    """For these releases of Pyodide, and the installed packages that have these modules."""
    owners = metadata.packages_distributions()
    packages = {"boxgames", *(name for module in modules for name in owners.get(module, ()))}
    sources = (f"https://github.com/pyodide/pyodide/tree/{r.version}" for r in releases)
    sections = [
        *map(_of_package, sorted(packages)),
        f"{_SYMBOLS}\n\n{_text('LPPL-1.3c')}",
        "The rest of this file is about Pyodide, and what is compiled into it. Its source:\n"
        + "\n".join(sources)
        + "\nIt may also hold SQLite and liblzma, which ask for no notice.",
        *("\n".join([*parts, "", _text(licence)]) for licence, parts in _IN_PYODIDE.items()),
    ]
    return {LICENCES: f"\n\n{'=' * 79}\n\n".join(sections).encode("utf-8-sig")}


def _text(licence: str) -> str:
    [entry] = (entry for entry in spdx.licenses() if entry["id"] == licence)
    return _VARIABLE.sub(r"\1", _BLANK_COPYRIGHT.sub("", spdx.License(entry).template))


def _of_package(name: str) -> str:
    with suppress(metadata.PackageNotFoundError):
        package = metadata.distribution(name)
        texts = [
            path.read_binary().decode(errors="replace")
            for path in package.files or ()
            if re.match("LICEN[CS]E|COPYING|NOTICE", path.name, re.IGNORECASE)
        ]
        return "\n\n".join([f"{package.name} {package.version}", *texts])
    return name
