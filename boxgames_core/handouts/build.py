"""Runs a source, then its pupils' copy, and makes the handouts' content from the two runs."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from boxgames_core.handouts import calls, kernel, pupils
from boxgames_core.handouts.asked import Asked
from boxgames_core.handouts.kernel import Ran, Report
from boxgames_core.handouts.names import Names
from boxgames_core.handouts.seals import Seals
from boxgames_core.handouts.sheets import Sheets
from boxgames_core.sources import markers
from boxgames_core.sources.places import Places, relinked
from boxgames_core.sources.source import Cell, Source, read
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text, known_language, terminal

SECONDS = 600
"""How long one cell may run, unless the user says otherwise."""

_GRACE = 20
"""Seconds for code with a gap in it, which may well never end."""


@dataclass(frozen=True)
class Handouts:
    places: Places
    files: dict[Path, bytes]
    remarks: list[Text]
    """What the author should know, though the files can be written."""


def build(path: Path, seconds: int = SECONDS) -> Handouts:
    return _Build(read(path.parent.resolve() / path.name), seconds).handouts()


class _Build:
    def __init__(self, source: Source, seconds: int) -> None:
        self._source, self._seconds = source, seconds
        self._places = Places.of(source.path)
        self._code = [cell for cell in source.cells if cell.is_code]
        self._names = Names(source.cells)
        self._calls = calls.find(self._names)
        self._remarks: list[Text] = []

    def handouts(self) -> Handouts:
        source, places = self._source, self._places
        self._refuse_a_copy()
        ran, report = self._run_source()
        language = self._language(report)
        seals = Seals(self._names, self._calls, report)
        gap = f"...  # {Text('handouts.gap.code').say(language)}"
        shown, again = self._run_copy(seals, gap, ran)
        self._compare(report, again, seals, shown)
        outputs = {number: each.outputs for number, each in ran.items()}
        files = {places.copy: pupils.notebook(source, self._texts(seals, gap, language), shown)}
        sheets = Sheets(source, outputs, language, report.asked)
        files |= sheets.pages(_solutions(report, again, shown))
        for cell in (cell for cell in source.cells if "picture" in cell.tags):
            files[places.picture] = _picture(cell, outputs.get(cell.number, ()))
        return Handouts(places, files, [*seals.remarks, *self._remarks])

    def _refuse_a_copy(self) -> None:
        path = self._source.path
        if self._places.copy.exists() and self._places.copy.samefile(path):
            raise HandoutError(Text("handouts.same_file", copy=str(self._places.copy)))
        has_more = any(cell.regions or not cell.is_for_pupils for cell in self._source.cells)
        sources = [path.parent / "teachers" / path.name]
        sources += [path.with_name(path.name.replace("-pupils.", "."))]
        for other in sources if "copy" in self._source.about and not has_more else ():
            if other != path and other.is_file():
                raise HandoutError(Text("handouts.is_copy", source=str(other)))

    def _language(self, report: Report) -> str:
        declared = self._source.about.get("language"), self._source.metadata.get("language")
        for name in filter(None, (*report.languages, *declared, self._places.copy.parent.name)):
            with suppress(ValueError):
                return known_language(str(name))
        return terminal.language()

    def _run_source(self) -> tuple[dict[int, Ran], Report]:
        results = {}
        with kernel.started(self._source.path.parent, for_sheets=True) as running:
            for cell in self._code:
                edits = (call.watched() for call in self._calls if call.cell is cell)
                code = self._names.code[cell.number].edited(edits)
                results[cell.number] = ran = running.run(cell, code, self._seconds)
                if ran.timed_out:
                    text = Text("handouts.kernel.slow", seconds=self._seconds)
                    raise HandoutError(cell.remark(text))
                if ran.error:
                    text = Text("handouts.fails", error=_traceback(ran))
                    raise HandoutError(cell.remark(text))
                errors = (it["text"] for it in ran.outputs if it.get("name") == "stderr")
                if warning := re.search(r"\w*Warning: .*", "".join(errors)):
                    self._remarks.append(cell.remark(Text("handouts.warns", warning=warning[0])))
            return results, running.report()

    def _run_copy(
        self, seals: Seals, gap: str, before: dict[int, Ran]
    ) -> tuple[dict[int, list[kernel.Output]], Report]:
        outputs = {}
        with kernel.started(self._places.copy.parent, for_sheets=False) as running:
            for cell in (cell for cell in self._code if cell.is_for_pupils):
                seconds = self._seconds
                if self._names.needs_solving(cell):
                    seconds = min(seconds, _GRACE + int(5 * before[cell.number].seconds))
                code = self._relinked(cell, seals.code(cell, gap, watched=True), seals)
                ran = running.run(cell, code, seconds)
                if ran.error or ran.timed_out:
                    self._explain(cell, ran)
                outputs[cell.number] = [] if ran.error else ran.outputs
            return outputs, running.report()

    def _explain(self, cell: Cell, ran: Ran) -> None:
        """A cell that ran in the source fails in the copy. That is fine if it waits for pupils."""
        missing = re.match(r"NameError: name '(\w+)'", ran.error)
        origin = self._names.after(cell).get(missing[1]) if missing else None
        if missing and origin and not origin.is_for_pupils and not origin.cell.is_exercise:
            text = Text("handouts.needs_hidden", name=missing[1], other=origin.cell.number)
            if not origin.cell.is_whole_solution:
                raise HandoutError(cell.remark(text))
            self._remarks.append(cell.remark(text))
        elif self._names.needs_solving(cell):
            text = Text("handouts.waits.endless" if ran.timed_out else "handouts.waits")
            self._remarks.append(cell.remark(text))
        elif ran.timed_out:
            raise HandoutError(cell.remark(Text("handouts.kernel.slow", seconds=self._seconds)))
        else:
            folder, error = str(self._places.copy.parent), _traceback(ran)
            raise HandoutError(cell.remark(Text("handouts.copy_fails", folder=folder, error=error)))

    def _compare(
        self, first: Report, second: Report, seals: Seals, shown: dict[int, list[kernel.Output]]
    ) -> None:
        """Hold what the copy asks against what the source has asked."""
        for asked in second.asked:
            cell = self._source.cells[asked.cell - 1]
            if not asked.fits:
                raise HandoutError(cell.remark(Text("handouts.seal.unsteady")))
            if asked.is_passed and (asked.why or self._names.needs_solving(cell)):
                shown[cell.number] = []
                self._remarks.append(cell.remark(Text("handouts.passes")))
            answers = [repr(it.answer) for it in first.asked if it.marks == asked.marks]
            if asked.call in seals.formulas and answers and repr(asked.answer) not in answers:
                self._remarks.append(cell.remark(Text("handouts.seal.differs")))
        for number in sorted({it.cell for it in _open(first.asked, second.asked, self._source)}):
            self._remarks.append(self._source.cells[number - 1].remark(Text("handouts.seal.open")))

    def _texts(self, seals: Seals, gap: str, language: str) -> dict[int, str]:
        cells = [cell for cell in self._source.cells if cell.is_for_pupils]
        code = {c.number: self._relinked(c, seals.code(c, gap), seals) for c in cells if c.is_code}
        words = f"*{Text('handouts.gap.words').say(language)}*"
        texts = {cell.number: markers.without(cell.text, cell.regions, words) for cell in cells}
        texts |= code
        return {c.number: texts[c.number] for c in cells if texts[c.number] or not c.regions}

    def _relinked(self, cell: Cell, code: str, seals: Seals) -> str:
        """For links in the words of `lesson.say`. A sealed question must stay as it is."""

        def relink(address: str) -> str:
            is_link = address.startswith("../") and not seals.has_seal(cell)
            return self._places.link(address, self._places.copy) if is_link else address

        return relinked(code, relink)


def _traceback(ran: Ran) -> str:
    return "\n    ".join(["", *(line[:200] for line in ran.lines), ran.error[:2000]])


def _open(first: Sequence[Asked], second: Sequence[Asked], source: Source) -> Iterator[Asked]:
    """What pupils' cells ask by a way that was not recognised, and so not sealed."""
    for asked in (*first, *second):
        cell = source.cells[asked.cell - 1]
        is_shown = asked in second or (cell.is_for_pupils and not cell.regions)
        if is_shown and asked.call is None and not asked.came_sealed:
            yield asked


def _solutions(first: Report, second: Report, shown: dict[int, list[kernel.Output]]) -> list[str]:
    """With the numbers that the exercises have in the copy, as far as that has run."""
    reached = {asked.cell for asked in second.asked}
    asked = [*second.asked, *(it for it in first.asked if it.cell in shown.keys() - reached)]
    ordered = sorted(asked, key=lambda it: it.cell)
    return list(dict.fromkeys(it.solution for it in ordered if it.solution))


def _picture(cell: Cell, outputs: Sequence[kernel.Output]) -> bytes:
    drawn = [
        output["data"]["image/png"] for output in outputs if "image/png" in output.get("data", ())
    ]
    if not drawn:
        raise HandoutError(cell.remark(Text("handouts.no_figure")))
    return b64decode(drawn[-1])
