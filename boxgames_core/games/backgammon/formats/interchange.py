"""Backgammon's way to and from other programs: the .mat file."""

from collections.abc import Sequence
from dataclasses import replace

from boxgames_core.core.position import AnyPosition
from boxgames_core.core.transcript import Interchange, Transcript
from boxgames_core.games.backgammon import notation
from boxgames_core.games.backgammon.formats import mat_lines, mat_read, mat_write
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.text import Text


class MatFiles(Interchange):
    label = Text("mat.label")
    suffix = ".mat"

    def recognises(self, lines: Sequence[str]) -> bool:
        return mat_lines.looks_like_mat(lines)

    def read(self, lines: Sequence[str]) -> list[Transcript]:
        return mat_read.read(lines)

    def write(self, game: Transcript) -> str:
        return mat_write.write(game)

    def usual_starts(self) -> Sequence[Backgammon]:
        return [Backgammon(cube, gammons) for cube in (True, False) for gammons in (True, False)]

    def remarks(self, position_text: str) -> Sequence[Text]:
        gammons = [Text("bg.remark.gammons")] if notation.read(position_text).gammons else []
        return [*notation.remarks(position_text), *gammons]

    def as_pasted(self, position_text: str) -> str:
        return notation.as_pasted(position_text)

    def switched(self, start: AnyPosition) -> tuple[str, Backgammon] | None:
        assert isinstance(start, Backgammon)
        if start in self.usual_starts() or start.outcome():
            return None
        return "gammons", replace(start, gammons=not start.gammons)


INTERCHANGE = MatFiles()
