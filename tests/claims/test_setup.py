"""Why a position is impossible, and what its chances are, over seeded editors and real games."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn, advise
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES
from boxgames_core.games.backgammon.moves.checkers import SETUP
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import Impossible
from tests.claims import listening
from tests.claims.claims import Claims
from tests.claims.test_solitaire import ways_to_win
from tests.driving import at

CLAIMS = Claims("setup")
for group, names in {
    "setup": "study* busy turn remove prompt.remove cancel clear done from* "
    "change* share play* move* class*",
    "setup.ttt": "prompt by_stones",
    "setup.sol": "prompt",
    "setup.bg": "handful details opening dice unrolled doubled die? stake owner nobody "
    "spot.* points way*",
    "setup.up": "prompt details row board shelf tile nothing hidden spot.* none more_hidden "
    "first_way deal closed to_pool",
}.items():
    CLAIMS.labels(*(f"{group}.{name}" for name in names.split()))

TTT, SOL, BG, UP = (GAMES[n].editor for n in ("tictactoe", "solitaire", "backgammon", "upturn"))
LOOK = Look(active=True)
LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]
BOX = {"up": 6, "down": 6, "updown": 6, "skip": 3, "doubleskip": 3, "joker": 2}


def seat_of(game, name):
    return [GAMES[game].board.seat_name(seat) for seat in (0, 1)].index(name)


# Tic-tac-toe


def ahead(editor):
    return editor.fields.count("X") - editor.fields.count("O")


def has_line(fields, stone):
    return any(all(fields[int(n) - 1] == stone for n in line) for line in LINES)


@cache
def minimax(position):
    if outcome := position.outcome():
        return -1 if outcome.winners else 0
    return max(-minimax(position.play(move)) for move in position.legal_moves())


def ends(result):
    def predicate(editor, name):
        return seat_of("tictactoe", name) == ahead(editor) and minimax(editor.position()) == result

    return predicate


CLAIMS.add(
    {
        "setup.ttt.light": lambda e: ahead(e) < 0,
        "setup.ttt.dark": lambda e, **said: ahead(e) == said["ahead"] > 1,
        "setup.ttt.played_on": lambda e, winner, other: (
            has_line(e.fields, "XO"[seat_of("tictactoe", winner)])
            and seat_of("tictactoe", other) == 1 - ahead(e)
        ),
        "setup.ttt.turn.dark": lambda e: ahead(e) == 0 and e.turn == 1,
        "setup.ttt.turn.light": lambda e: ahead(e) == 1 and e.turn == 0,
        "setup.ttt.win": ends(1),
        "setup.ttt.draw": ends(0),
        "setup.ttt.loss": ends(-1),
        "setup.sol.empty": lambda e: not e.pegs,
        "setup.sol.full": lambda e: len(e.pegs) == 33,
        "setup.sol.winnable": lambda e: ways_to_win(e.position()),
        "setup.sol.lost": lambda e: not ways_to_win(e.position()),
        "setup.over": lambda e, ending: e.position().outcome(),
    }
)


def result_of(position, move):
    """1, 0 or -1 for the mover, where that is certain."""
    after = position.play(move)
    if isinstance(position, TicTacToe):
        return -minimax(after)
    if isinstance(position, Solitaire):
        return 1 if ways_to_win(after) else -1
    return int(goes_out(after, position.turn))


def goes_out(position, seat):
    if outcome := position.outcome():
        return outcome.winners == (seat,)
    laying = (m for m in position.legal_moves() if m.kind in ("lay", "close"))
    return position.turn == seat and any(goes_out(position.play(m), seat) for m in laying)


for key, result in {"win": 1, "draw": 0, "loss": -1}.items():
    CLAIMS.true_when(f"setup.{key}")(lambda s, result=result: result_of(*s) == result)


# Backgammon


def share(text):
    return text.values["chance"]


@cache
def bearing_off(position):
    """The exact chance of the player on roll, by trying everything. There is no cube."""
    if position.outcome():
        return 0
    if position.dice:
        return max(1 - bearing_off(position.play(move)) for move in position.legal_moves())
    return sum(odds * bearing_off(position.play(dice)) for dice, odds in position.chances())


@CLAIMS.true_when("setup.bg.exact")
def _(editor, name, white, black):
    plain = replace(editor, cube=False, stake=1, owner=None, doubled=False).position()
    chance = bearing_off(plain) if plain.on_roll == 0 else 1 - bearing_off(plain)
    return adds_up(editor, name, white, black) and abs(share(white) - chance) < 0.01


@CLAIMS.true_when("setup.bg.estimate")
def adds_up(editor, name, white, black):
    is_their_turn = seat_of("backgammon", name) == editor.on_roll ^ editor.doubled
    return is_their_turn and share(white) + share(black) == pytest.approx(1)


def gammons(counted):
    def predicate(editor, white, black):
        rivals = zip((white, black), reversed(editor.checkers), strict=True)
        are_open = all(sum(other) == 15 or not share(own) for own, other in rivals)
        return editor.gammons == counted and are_open

    return predicate


def cube_advice(*moves, too_good=False):
    def predicate(editor, name, other):
        position, advised = editor.position(), []
        [best, *_] = advise(position)
        if str(best.move) == "double":
            advised = [advise(position.play("double"))[0].move]
        are_named = (seat_of("backgammon", name), 1 - seat_of("backgammon", other))
        return (
            tuple(map(str, (best.move, *advised))) == moves
            and are_named == (editor.on_roll,) * 2
            and (best.value > 1 or not too_good)
        )

    return predicate


def is_chance_after(position, move, chance):
    """Checked where a short bear-off can be tried out."""
    is_short = all(sum(side) <= 2 and not any(side[6:]) for side in position.checkers)
    plain = replace(position, cube=False, stake=1, owner=None)
    return not is_short or abs(1 - bearing_off(plain.play(move)) - chance) < 0.011


def checkers_of(editor, name):
    return sum(editor.checkers[seat_of("backgammon", name)])


CLAIMS.add(
    {
        "setup.bg.prompt": lambda e, name, number: checkers_of(e, name) == number < 15,
        "setup.bg.prompt.all": lambda e, name, number: checkers_of(e, name) == 15,
        "setup.bg.prompt.fewer": lambda e: sum(e.checkers[e.brush]) > 15,
        "setup.bg.wins": lambda s, chance: is_chance_after(*s, share(chance)),
        "setup.bg.too_many": lambda e, name, number: checkers_of(e, name) == number > 15,
        "setup.bg.empty": lambda e: not sum(map(sum, e.checkers)),
        "setup.bg.deadlock": lambda e: all(s[24] and min(s[:6]) > 1 for s in e.checkers),
        "setup.bg.unowned": lambda e, stake: e.owner is None and e.stake == stake > 1,
        "setup.bg.owned": lambda e, name: e.owner == seat_of("backgammon", name) and e.stake == 1,
        "setup.bg.no_double": lambda e, name: (
            e.doubled and e.on_roll == seat_of("backgammon", name) == 1 - e.owner
        ),
        "setup.bg.even": lambda e: e.checkers == (SETUP, SETUP) and e.on_roll is None,
        "setup.bg.no_dice": lambda e: not e.dice,
        "setup.bg.gammons": gammons(True),
        "setup.bg.gammons.off": gammons(False),
        "setup.bg.cube.no_double": cube_advice("roll"),
        "setup.bg.cube.too_good": cube_advice("roll", too_good=True),
        "setup.bg.cube.double_take": cube_advice("double", "take"),
        "setup.bg.cube.double_drop": cube_advice("double", "drop"),
        "setup.bg.cube.take": cube_advice("take"),
        "setup.bg.cube.drop": cube_advice("drop"),
    }
)


# Upturn


def tile_of(words):
    return words if isinstance(words, int) else words.key.removeprefix("up.tile.")


def laid(editor):
    return Counter(sum(editor.racks, editor.row + editor.closed))


def first_refusal(editor):
    """The first tile of the row that the rules will not let a player lay, and the row before."""
    spare = [n for n in Upturn().numbers if n not in editor.row]
    for index, tile in enumerate(editor.row[1:], 1):
        before = Upturn.arrange(editor.row[:index], [[tile, spare[0]], [spare[1]]])
        if str(tile) not in map(str, before.legal_moves()):
            return tile, before.direction, before.last_number
    return None


for way, direction in {"none": 0, "up": 1, "down": -1}.items():
    CLAIMS.true_when(f"setup.up.action.{way}")(
        lambda e, tile, d=direction: first_refusal(e)[:2] == (tile_of(tile), d)
    )
    if direction:
        CLAIMS.true_when(f"setup.up.number.{way}")(
            lambda e, tile, last, d=direction: first_refusal(e) == (tile, d, last)
        )


def is_mover(editor, name):
    return name == GAMES["upturn"].board.seat_name(editor.turn)


CLAIMS.add(
    {
        "setup.up.left_out": lambda e, tile: laid(e)[tile] and tile not in Upturn().numbers,
        "setup.up.too_many": lambda e, tile, used, count: (
            laid(e)[tile_of(tile)] == used > count == BOX.get(tile_of(tile), 1)
        ),
        "setup.up.start": lambda e, tile: e.row[0] == tile_of(tile) in BOX,
        "setup.up.empty_rack": lambda e, name: any(
            name == GAMES["upturn"].board.seat_name(seat) and not (rack or e.hidden[seat])
            for seat, rack in enumerate(e.racks)
        ),
        "setup.up.no_start": lambda e: all(laid(e)[n] or not n % 11 for n in Upturn().numbers),
        "setup.up.too_few": lambda e, wanted, left: (
            sum(e.hidden) == wanted > left == 106 - laid(e).total() - (not e.row)
        ),
        "setup.up.random": lambda e: any(e.hidden) or not e.row,
        "setup.up.sure": lambda e, name: is_mover(e, name) and goes_out(e.position(), e.turn),
        "setup.up.ranked": lambda e: len(e.position().legal_moves()) > 1,
        "setup.up.estimate": lambda e, name, chance: is_mover(e, name) and 0 < chance < 1,
    }
)


# Seeded editors


def tictactoe_editors(rng):
    for _ in range(400):
        yield TTT("".join(rng.choices("XO.", k=9)), rng.choice([None, None, 0, 1]))


def solitaire_editors(rng):
    yield from (SOL(), SOL.of(Solitaire()).touch("d4"))
    small = [start for start in PUZZLES.values() if len(start.pegs) < 9]
    for start, hole in product(small, ["", "c3", "d5", "e4"]):
        yield SOL.of(start).touch(hole) if hole else SOL.of(start)


def backgammon_editors(rng):
    shut = (2,) * 6 + (0,) * 18 + (1,)
    yield from (BG(), BG().emptied(), BG((shut, shut), 0))
    yield BG.of(Backgammon.arrange({1: 2, 2: 2}, {19: 8, 12: 7}, gammons=True))
    for number in range(90):
        editor, is_short = BG(gammons=not number % 4).emptied(), number % 3
        for seat, home in enumerate((range(1, 6), range(20, 25))):
            editor = replace(editor, brush=seat, handful=1 if is_short else 5)
            for _ in range(rng.randint(1, 2) if is_short else rng.choice([3, 3, 3, 4])):
                editor = editor.touch(str(rng.choice(home if is_short else range(1, 25))))
        stake, owner = rng.choice([(1, None)] * 5 + [(2, 0), (4, 1), (2, None), (1, 1)])
        dice = rng.choice([None, None, (rng.randint(1, 6), rng.randint(1, 6))])
        doubled, turn = not dice and rng.random() < 0.4, rng.randrange(2)
        yield replace(editor, on_roll=turn, dice=dice, doubled=doubled, stake=stake, owner=owner)


def upturn_editors(rng):
    yield UP(racks=(Upturn().numbers, ()))
    tiles = [*range(31, 57), *BOX, *BOX]
    for _ in range(500):
        players = rng.randint(2, 4)
        racks = [rng.choices(tiles, k=rng.randint(0, 2)) for _ in range(players)]
        row = rng.choices(range(11, 28), k=rng.choice([0, 1, 2, 2, 2])) + rng.choices(
            [*BOX, 1, 99], k=rng.randint(0, 2)
        )
        hidden = rng.choices([0, 1, 7, 40], k=players)
        yield UP(tuple(row), tuple(map(tuple, racks)), tuple(hidden), rng.randrange(players))


def hear(editor):
    CLAIMS.hear([editor.prompt(), editor.remark()], editor)
    try:
        position = editor.position()
    except Impossible as error:
        CLAIMS.hear(error.text, editor)
        assert {*error.spots} <= {spot.name for spot in editor.scene(LOOK).spots}
        assert error.spots or editor in (SOL(), TTT(turn=1))
        return
    assert type(position).from_text(position.to_text()) == position
    if position.outcome():
        return
    found = editor.assess(position)
    CLAIMS.hear([found.chances, *found.more], editor)
    for candidate in found.best:
        CLAIMS.hear(candidate.figure, (position, candidate.move))
    if found.best:
        advised = [advice.move for advice in advise(position.view(position.turn))]
        assert [candidate.move for candidate in found.best] == advised[:3]


def test_every_sentence_is_true():
    rng = Random(3)
    for editors in tictactoe_editors, solitaire_editors, backgammon_editors, upturn_editors:
        for editor in editors(rng):
            hear(editor)
    visit = at(TicTacToe.from_text("XX./OO./...")).press("menu", "edit").tap("3")
    CLAIMS.hear(visit.page.note.lines, visit.box.screen.editor)
    CLAIMS.check()


def test_tictactoe_takes_exactly_what_games_reach():
    reached, layer = set(), {TicTacToe()}
    while layer:
        reached |= {position.fields for position in layer}
        layer = {position.play(move) for position in layer for move in position.legal_moves()}

    def is_taken(fields):
        try:
            return bool(TTT(fields).position())
        except InvalidText:
            return False

    assert set(filter(is_taken, map("".join, product("XO.", repeat=9)))) == reached


STARTS = [Solitaire(), Backgammon(), Backgammon(False, True), Upturn(), Upturn(4)]
STARTS += [Upturn(3, numbers=range(1, 51), row_goes_on=True)]


@pytest.mark.parametrize("start", STARTS)
def test_every_position_of_a_real_game_is_taken_as_it_is(start):
    kind, rng = GAMES[start.game].editor, Random(5)
    positions = [p for _ in range(3) for p in list(listening.a_game(start, rng))[:150]]
    assert len(positions) > 40
    for position in positions:
        editor = kind.from_text(kind.of(position).to_text())
        taken = editor.position()
        if start.game == "upturn" and not position.row:
            assert taken.rack_sizes == (7,) * start.players
        elif start.game == "backgammon" and taken.legal_moves()[:1] == ("roll",):
            assert position in (taken, taken.play("roll"))
        elif start.game == "backgammon" and "drop" in taken.legal_moves():
            assert position in (taken, taken.play("drop"))
        else:
            assert taken == position
        if start.game == "upturn" and position.row and not position.outcome():  # as after an edit
            assert replace(editor, moment="").position().row == position.row
