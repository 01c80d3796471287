"""The buttons for whose turn it is, the dice, the cube and the gammons."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boxgames_core.games.backgammon.board import BOARD, ON, SWITCHED_OFF
from boxgames_core.games.backgammon.drawing import shapes
from boxgames_core.games.backgammon.moves.checkers import BLACK, SETUP, WHITE
from boxgames_core.games.backgammon.position.checks import STAKES
from boxgames_core.games.backgammon.rules import FACES
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.scene.editor import Group, Pick
from boxgames_core.scene.markup import Markup
from boxgames_core.text import Text, Words

if TYPE_CHECKING:
    from boxgames_core.games.backgammon.editing.editor import BackgammonEditor

ON_THE_CUBE = STAKES[:7]


def groups(editor: "BackgammonEditor") -> list[Group]:
    def pick(name: str, label: Words, icon: Markup | None = None, **fields: Any) -> Pick:
        result = replace(editor, **fields)
        return Pick(name, label, result.settled(), icon, result == editor)

    def colours(field: str) -> list[Pick]:
        return [
            pick(f"{field}={seat}", COLOURS[seat], BOARD.seat_icon(seat), **{field: seat})
            for seat in (WHITE, BLACK)
        ]

    def die(index: int) -> Group:
        def face(n: int) -> Pick:
            faces = [*(editor.dice or (n, n))]
            faces[index] = n
            icon = shapes.die(editor.on_roll or WHITE, n, size=22)
            return pick(f"die{index + 1}={n}", str(n), icon, dice=tuple(faces), doubled=False)

        return Group(Text(f"setup.bg.die{index + 1}"), [*map(face, FACES)], "grid")

    turns = colours("on_roll")
    if editor.checkers == (SETUP, SETUP):
        untouched: dict[str, Any] = {"dice": None, "doubled": False, "stake": 1, "owner": None}
        turns.append(pick("on_roll=None", Text("setup.bg.opening"), on_roll=None, **untouched))
    unrolled = [pick("dice=None", Text("setup.bg.unrolled"), dice=None, doubled=False)]
    switch = {"on": (ON, True), "off": (SWITCHED_OFF, False)}
    cubes = [
        pick("cube=on", ON, cube=True),
        pick("cube=off", SWITCHED_OFF, cube=False, stake=1, owner=None, doubled=False),
    ]
    cube = []
    if editor.cube:
        unrolled.append(pick("doubled", Text("setup.bg.doubled"), dice=None, doubled=True))
        stakes = [
            pick(f"stake={n}", str(n), shapes.cube(n, size=22), stake=n)
            for n in sorted({*ON_THE_CUBE, editor.stake})
        ]
        owners = [pick("owner=None", Text("setup.bg.nobody"), owner=None), *colours("owner")]
        cube = [
            Group(Text("setup.bg.stake"), stakes, "grid"),
            Group(Text("setup.bg.owner"), owners),
        ]
    gammons = [pick(f"gammons={key}", label, gammons=on) for key, (label, on) in switch.items()]
    return [
        Group(Text("setup.turn"), turns),
        Group(Text("setup.bg.dice"), unrolled),
        *map(die, (0, 1)),
        *cube,
        Group(Text("bg.option.cube"), cubes),
        Group(Text("bg.option.gammons"), gammons),
    ]
