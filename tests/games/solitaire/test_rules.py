import pickle
from functools import reduce
from itertools import product

import pytest

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import Outcome
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rules import HOLES, JUMPS, Jump, Solitaire

pegs = Solitaire.arrange


def test_the_start():
    assert Solitaire().to_text() == "o" * 16 + "." + "o" * 16
    assert list(map(str, Solitaire().legal_moves())) == ["d2-d4", "b4-d4", "f4-d4", "d6-d4"]


def test_the_peg_jumped_over_leaves():
    assert pegs("d2 d3 a4").play("d2-d4") == pegs("d4 a4")


def test_pegs_on_f3_and_g3_allow_only_g3_e3():
    assert list(map(str, pegs("f3 g3").legal_moves())) == ["g3-e3"]


def test_no_jump_wraps_round_an_edge():
    assert len(JUMPS) == 76
    for jump in JUMPS:
        columns, rows = zip(jump.source, jump.over, jump.target, strict=True)
        steps = [(ord(b) - ord(a), ord(c) - ord(b)) for a, b, c in (columns, rows)]
        assert sorted(steps, key=any) in ([(0, 0), (1, 1)], [(0, 0), (-1, -1)])


def test_the_numbers_of_sequences_of_jumps():
    level, sizes = [Solitaire()], []
    for _ in range(5):
        level = [position.play(jump) for position in level for jump in position.legal_moves()]
        sizes.append(len(level))
    assert sizes == [4, 12, 60, 400, 2960]


@pytest.mark.parametrize(
    ("holes", "outcome"),
    [
        ("d4", Outcome((0,), 1, "sol.goal")),
        ("d1", Outcome((), 0, "sol.goal")),
        ("d4 d1", Outcome((), 0, "sol.stuck")),
        ("", Outcome((), 0, "sol.stuck")),
        (" ".join(HOLES), Outcome((), 0, "sol.stuck")),
        ("d4 d3", None),
    ],
)
def test_outcomes(holes, outcome):
    assert pegs(holes).outcome() == outcome


@pytest.mark.parametrize(
    ("move", "key"),
    [
        ("a3-a1", "sol.board.refusal"),
        ("f3-h3", "sol.board.refusal"),
        ("d4-d2", "game.no_piece.refusal.peg"),
        ("c3-e5", "sol.jump.refusal.slanted"),
        ("c3-c3", "sol.jump.refusal.still"),
        ("c3-d3", "sol.jump.refusal.short"),
        ("a3-d3", "sol.jump.refusal.far"),
        ("a3-c3", "sol.jump.refusal.taken"),
        ("c3-c5", "sol.jump.refusal.gap"),
    ],
)
def test_refusals_name_their_rule(move, key):
    with pytest.raises(IllegalMove) as refusal:
        pegs("a3 b3 c3 f3 g3").play(move)
    assert refusal.value.text.key == key
    assert key.startswith(refusal.value.rule)
    assert "{" not in refusal.value.explain("de") + refusal.value.explain("en")


def test_exactly_the_listed_jumps_play(met_in_play):
    for position in met_in_play[::60]:
        played = set()
        for source, target in product(HOLES, repeat=2):
            try:
                position.play(f"{source}-{target}")
            except IllegalMove:
                continue
            played.add(f"{source}-{target}")
        assert played == set(map(str, position.legal_moves()))


def test_a_finished_game_takes_no_jump():
    with pytest.raises(IllegalMove) as refusal:
        pegs("d4").play("d4-d2")
    assert refusal.value.rule == "game.over"


def test_a_forged_jump_removes_the_right_peg():
    assert Solitaire().play(Jump("d2", "a3", "d4")) == Solitaire().play("d2-d4")


@pytest.mark.parametrize(
    "move", ["D2-D4", " d2 – d4\r\n", "d2d4", "d2 d4", "\ufeffd2->d4", "d2xd4"]
)
def test_jumps_as_people_type_them(move):
    assert Solitaire().play(move) == Solitaire().play("d2-d4")


@pytest.mark.parametrize(
    "move", [None, 5, "", "d2", "d2-d4-d6", "d²-d4", ["d2"], pytest.param("d" * 10**6, id="long")]
)
def test_nonsense_is_invalid_text(move):
    with pytest.raises(InvalidText):
        Solitaire().play(move)


def test_positions_as_people_type_them():
    text = "\ufeff  ooo\r\n  OOO\r\nooooooo/o o o . o o o\tooooooo\nooo\nooo\n"
    assert Solitaire.from_text(text) == Solitaire()
    assert pegs("D2, d3") == pegs("d3 d2")


START = "xxx xxx xxxxxxx xxx.xxx xxxxxxx xxx xxx"


@pytest.mark.parametrize("signs", ["x.", "X_", "xo", "10", "●○", "*-", "•·", "0.", "⚫⚪"])
def test_other_signs_for_pegs_and_holes(signs):
    text = "xxx x.x xxx.xxx xxxxxxx xxxxxxx xxx xxx".translate(str.maketrans("x.", signs))
    assert Solitaire.from_text(text) == Solitaire().play("d2-d4")


@pytest.mark.parametrize(
    "text",
    [
        START,
        f"The start:\n{START}",
        "\n".join(row.center(7, ".") for row in START.split()),
        "\n".join(row.center(7, "#") for row in START.split()),
        "  a b c d e f g\n" + "\n".join(f"{n} {row:^7}" for n, row in enumerate(START.split(), 1)),
        str([list(row) for row in START.split()]),
    ],
)
def test_boards_as_people_draw_them(text):
    assert Solitaire.from_text(text) == Solitaire()


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (Solitaire.from_text, "o" * 32, "has 32"),
        (Solitaire.from_text, "o" * 32 + "x", "“x”"),
        (Solitaire.from_text, START.replace("x", "o", 1), "“o”"),
        (Solitaire.from_text, None, "None"),
        (Solitaire.arrange, "d2 a1", "“a1”"),
        (Solitaire, "d2", "arrange"),
    ],
)
def test_unreadable_positions_name_the_cause(read, text, cause):
    with pytest.raises(InvalidText, match=cause):
        read(text)


def test_positions_survive_text_repr_and_pickle(met_in_play):
    for position in met_in_play[::10]:
        copies = (
            Solitaire.from_text(position.to_text()),
            eval(repr(position)),
            pickle.loads(pickle.dumps(position)),
        )
        assert {position} == set(copies)


def test_reference_jumps(reference):
    for row in reference("solitaire/positions.jsonl"):
        jumps = Solitaire.from_text(row["position"]).legal_moves()
        assert sorted(map(str, jumps)) == sorted(row["legal_jumps"])


def test_published_games_and_puzzles(facts):
    assert reduce(Solitaire.play, facts["shortest_solution_example"], Solitaire()) == pegs("d4")
    stuck = reduce(Solitaire.play, facts["shortest_dead_end_example"], Solitaire())
    assert stuck.outcome().rule == "sol.stuck"
    for name, text in facts["named_problems"].items():
        assert PUZZLES[name].to_text() == text
