#!/usr/bin/env python3
"""Runs Boxgames from this folder, with nothing installed but Python 3.11 or later.

python3 run.py [OPTIONS]     play in the browser; the options are those of `boxgames serve`
python3 run.py test [...]    run the tests; further arguments go to pytest
python3 run.py lab [...]     or any other `boxgames` command
python3 run.py install       only install, with all that the tests need

Everything is installed into .venv beside this file.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

NO_WHEEL = (
    "{package} has no wheel (a ready-built package) for Python {python} on {platform}. Use a "
    'Python that docs/hosting.md lists under "Installing". If you have a compiler, you can set '
    "PIP_ONLY_BINARY=:none: instead."
)
# What venv or pip says, and what that means. The first that fits counts.
CAUSES = {
    r"Errno (28|69|122)\]|WinError 112": "The disk is full. Free about 1 GB.",
    r"Long Path|WinError 206": "This folder's path is too long. Move it to, say, C:\\boxgames.",
    r"PATH separator": f"This folder's path has a '{os.pathsep}' in it. Rename the folder.",
    r"Errno (13|30)\]|WinError (5|32)\]": (
        "A file here is in use or may not be written. Stop Boxgames if it is running, or move "
        "this folder into one of your own."
    ),
    r"ensurepip is not": "Python lacks venv. On Debian and Ubuntu: sudo apt install python3-venv",
    r"requirement (\S+) \(from versions: \d": NO_WHEEL,
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate is not trusted. A school's web filter may be the cause: "
        "try another network, or set PIP_CERT to the filter's certificate."
    ),
    # hatchling is the first download, and fits every computer.
    r"connection broken|timed out|found for hatchling": (
        "The package index cannot be reached. Check the connection; behind a proxy, set "
        "HTTPS_PROXY."
    ),
    r"No matching distribution found for (\S+)": NO_WHEEL,
}

CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def succeeds(*command, quiet=False):
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def cause_of(output):
    for sign, cause in CAUSES.items():
        if found := re.search(sign, output):
            python, platform = sysconfig.get_python_version(), sysconfig.get_platform()
            return cause.format(package=found[found.re.groups], python=python, platform=platform)
    return "The lines above say why."


def run_or_explain(*command):
    done = subprocess.run(
        [str(part) for part in command],
        env={"PIP_ONLY_BINARY": ":all:", **os.environ},  # A school's laptop has no compiler.
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nCould not install. {cause_of(done.stdout)}")


def stamp(pins):
    """The file that says these pins have been installed for this folder."""
    sources = (ROOT / "requirements" / pins, ROOT / "pyproject.toml")
    wanted = b"".join(source.read_bytes() for source in sources) + bytes(ROOT)
    return VENV / f"{hashlib.sha256(wanted).hexdigest()[:16]}.installed"


def install(pins):
    """Make .venv and fill it, unless that is done. The tests' pins include all others."""
    if PYTHON.exists() and (stamp(pins).exists() or stamp("test.txt").exists()):
        return
    print("Installing into .venv. This needs the internet and a few minutes, once.", flush=True)
    pip = (PYTHON, "-m", "pip", "--disable-pip-version-check")
    if not succeeds(*pip, "--version", quiet=True):
        run_or_explain(sys.executable, "-m", "venv", "--clear", VENV)
    run_or_explain(*pip, "install", "--quiet", "-r", ROOT / "requirements" / pins, "-e", ROOT)
    # Older Pythons read this file in the system's encoding, and misread or choke on an umlaut.
    for link in VENV.glob("[Ll]ib/**/site-packages/*boxgames.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")
    stamp(pins).touch()


def find_chromium():
    """The path of a browser for the tests, or None for the one that Playwright installs."""
    if chosen := os.environ.get("BOXGAMES_CHROMIUM"):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)


def get_chromium():
    if find_chromium():
        return
    print("Installing Chromium for the tests.", flush=True)
    apt = shutil.which("apt-get")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Debian's package brings its libraries along. Ubuntu's is only a pointer to a snap.
    if apt and is_root and "ubuntu" not in Path("/etc/os-release").read_text().lower():
        succeeds(apt, "update", "-qq")
        if succeeds(apt, "install", "-qqy", "chromium", "fonts-dejavu-core"):
            return
    libraries = ["--with-deps"] if apt and is_root else []
    if succeeds(PYTHON, "-m", "playwright", "install", *libraries, "--only-shell", "chromium"):
        return
    sys.exit(
        "Could not get a browser. Install Chromium or Chrome (on Debian: sudo apt install "
        "chromium), or set BOXGAMES_CHROMIUM to the path of one."
    )


def as_typed():
    """This command, as its user would type it."""
    script = f'"{sys.argv[0]}"' if " " in sys.argv[0] else sys.argv[0]
    return f"{'py' if sys.platform == 'win32' else 'python3'} {script}"


def become(*arguments):
    command = [str(PYTHON), "-m", *arguments]
    # Python skips .venv's link to this folder, a .pth file, once iCloud has marked it as hidden.
    folders = (str(ROOT), os.environ.get("PYTHONPATH"))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    if os.name != "nt":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    while True:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            continue  # It has seen the Ctrl-C too, and is tidying up.


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit(f"Boxgames needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__.replace("python3 run.py", as_typed()))
        return
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    if arguments[0] not in ("test", "install"):
        install("play.txt")
        os.environ["BOXGAMES_COMMAND"] = as_typed()
        become("boxgames_core", *arguments)
    install("test.txt")
    get_chromium()
    if arguments[0] == "test":
        os.chdir(ROOT)
        os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}"
        side_by_side = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]
        become("pytest", *(arguments[1:] or side_by_side))


if __name__ == "__main__":
    main(sys.argv[1:])
