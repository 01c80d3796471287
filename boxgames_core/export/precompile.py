"""Runs inside Pyodide during an export, and turns into bytecode what a board imports.

Compiling that source would be most of a board's start-up time. The part of the standard library
that no board imports is set aside as `rest.zip`, which is fetched only if something asks for it.
What of it a lesson's cards import goes into the lessons' own archive as well.
"""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash


def read(path: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write(path: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    unchecked_hash = (1).to_bytes(4, "little") + source_hash(source)
    code = compile(source, name, "exec", dont_inherit=True)
    return name + "c", MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)


def all_compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    return dict(compiled(*f) if f[0].endswith(".py") else f for f in files.items())


def top(name: str) -> str:
    return name.partition("/")[0].partition(".")[0]


def import_what_boards_do() -> None:
    sys.path.insert(0, "/box")
    import_module("boxgames_core.export.driver")
    import_module("boxgames_core.app.box")
    for game in import_module("boxgames_core.games").GAMES.values():
        for part in ("board", "coach", "course", "interchange"):
            getattr(game, part)
    for encoding in ("utf_8_sig", "cp437", "ascii"):
        import_module(f"encodings.{encoding}")


def import_what_lessons_do() -> None:
    import_module("boxgames_core.export.lesson_driver")
    import_module("boxgames_core.scene.markdown").phrase("$x$", formulas=True)


def imported_from(library: str) -> set[str]:
    origins = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return {origin.removeprefix(library + "/") for origin in origins if origin.startswith(library)}


def main() -> None:
    library = next(path for path in sys.path if path.endswith(".zip"))
    for name in ("box", "lessons"):
        with zipfile.ZipFile(f"/export/{name}.zip") as archive:
            archive.extractall("/box")
    import_what_boards_do()
    at_start = set(map(top, imported_from(library)))
    import_module("segno")  # for QR codes: compiled too, but what it imports can wait
    used = imported_from(library)
    import_what_lessons_do()
    for_lessons = imported_from(library)
    everything = dict(compiled(*f) if f[0] in used else f for f in read(library).items())
    rest = {name: content for name, content in everything.items() if top(name) not in at_start}
    box = all_compiled(read("/export/box.zip"))
    extra = set(map(top, for_lessons)) - at_start
    more = (f for f in read(library).items() if top(f[0]) in extra)
    lessons = dict(compiled(*f) if f[0] in for_lessons else f for f in more)
    write("/export/lessons.zip", lessons | all_compiled(read("/export/lessons.zip")))
    write("/export/stdlib.zip", {name: everything[name] for name in everything.keys() - rest})
    write("/export/rest.zip", rest)
    write("/export/box.zip", box | {"rest.txt": "\n".join(sorted(set(map(top, rest)))).encode()})


if __name__ == "__main__":
    main()
