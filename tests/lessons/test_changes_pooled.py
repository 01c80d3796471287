"""Each pooled figure with no results, one reader's and thirty pupils'. Sums are by hand."""

from fractions import Fraction
from functools import reduce
from itertools import product
from random import Random

import pytest

from boxgames_core import CHANCE, Record, Solitaire, TicTacToe, Upturn, bots
from tests.lessons.running import CUBE, DICE, Run, run
from tests.lessons.test_changes_dice import EIGHT_SIDES, SHORT_RACE, THREE

EVERY_ROLL = list(product(range(1, 7), repeat=2))


def bets(rolls, pupils=1):
    """All were dropped, so their values say nothing about taking."""
    rows = [{"name": "Ada", "value": -1, "roll": list(roll)} for roll in rolls]
    return rows if pupils == 1 else [r | {"pupil": n} for n in range(pupils) for r in rows]


def game(start, moves):
    return reduce(Record.play, moves.split(), Record(start))


def tictactoe(moves):
    return game(TicTacToe(), " ".join(moves))


def played_out(start, seed):
    record, rng = Record(start), Random(seed)
    while not (position := record.position).outcome():
        view = position if position.turn == CHANCE else position.view(position.turn)
        record = record.play(bots.eager(view, position.legal_moves(), rng))
    return record


def ending_with(start, winners):
    games = (played_out(start, seed) for seed in range(500))
    return next(each for each in games if each.position.outcome().winners == winners)


# Dark wins from the centre, Light wins after a corner, and a faultless draw from an edge.
WON, LOST, DRAWN = map(tictactoe, ["52139", "152347", "251374698"])


def test_bets_become_one_curve():
    lesson = run(CUBE)
    assert lesson.title("draw_bets") == "Play the bet, and your games appear here"
    title, ax = lesson.drawn("draw_bets", bets([(1, 3), (2, 2), (4, 5), (6, 6)]))
    assert title == "After game 4, taking averages −1.00 points"
    assert list(ax.lines[-1].get_ydata()) == pytest.approx([2, 0, -2 / 3, -1])
    title, ax = lesson.drawn("draw_bets", bets(EVERY_ROLL, pupils=30))
    assert title == "After game 1,080, taking averages −0.78 points"
    assert ax.collections[0].get_offsets().tolist() == [[36, pytest.approx(-28 / 36)]] * 30


def test_the_curve_follows_other_stakes():
    title, ax = run(CUBE, THREE, SHORT_RACE).drawn("draw_bets", bets(EVERY_ROLL, pupils=30))
    assert title.endswith("−1.17 points") and ax.lines[0].get_ydata()[0] == Fraction(-42, 36)


def test_rolls_stand_beside_their_exact_chances():
    lesson = run(DICE)
    assert lesson.title("draw_rolled") == "Play the bet, and your rolls appear here"
    title, _ = lesson.drawn("draw_rolled", bets([(3, 4), (6, 6)]))
    assert title == "Rolls: 2. Widest gap: 47.2 percentage points"
    everybody = bets(EVERY_ROLL, pupils=30)
    assert lesson.drawn("draw_rolled", everybody)[0].startswith("Rolls: 1,080. Widest gap: 0.0")
    title, ax = run(DICE, EIGHT_SIDES).drawn("draw_rolled", everybody)
    assert "gap: 7.3" in title and len(ax.patches) == 15  # a total of 7: 6/36 − 6/64


def test_races_stand_beside_the_chance_with_the_boards_own_dice():
    lesson = run(DICE, EIGHT_SIDES)
    won, lost = (ending_with(lesson.names["start"], (seat,)) for seat in (0, 1))
    other = played_out(lesson.names["homes"].position((1,), (6,), cube=False), 1)
    assert lesson.title("draw_played") == "Finish a race, and it appears here"
    assert lesson.drawn("draw_played", [lost, other])[0] == "Races won by White: 0 of 1, or 0%"
    title, ax = lesson.drawn("draw_played", [won, lost, lost] * 30)
    assert title == "Races won by White: 30 of 90, or 33%"
    assert ax.lines[0].get_label() == "exact: 28.7%"


def test_sprints_give_one_interval():
    lesson = Run("upturn-luck", ("GAMES = 400", "GAMES = 4"), until="def draw_sprints")
    sprint = lesson.names["sprint"]
    won, lost, tied = (ending_with(sprint, winners) for winners in [(0,), (1,), (0, 1)])
    assert lesson.title("draw_sprints") == "Finish a sprint, and it appears here"
    title, ax = lesson.drawn("draw_sprints", [won, played_out(Upturn(), 1)])
    assert title == "People probably win 0% to 100% of such sprints"
    assert "1 won of 1" in ax.texts[-1].get_text()
    title, ax = lesson.drawn("draw_sprints", [won] * 32 + [lost] * 24 + [tied] * 8)
    assert title == "People probably win 38% to 62% of such sprints"
    assert "32 won of 64" in ax.texts[-1].get_text()


def test_one_machine_learns_from_all_games():
    lesson = Run("learning-machine", until="def draw_opened")
    assert lesson.title("draw_opened") == "Games played: 0. Boxes opened: 0 of 304"
    assert lesson.drawn("draw_opened", [WON])[0] == "Games played: 1. Boxes opened: 3 of 304"
    games = [WON, LOST, DRAWN] * 30
    title, ax = lesson.drawn("draw_opened", games)
    assert title == "Games played: 90. Boxes opened: 7 of 304"
    assert [text.get_text() for text in ax.texts] == ["1 of 1", "3 of 12", "2 of 108", "1 of 183"]
    # The centre has 4 + 30 · 3 beads, an edge 4 + 30, and a corner its last one.
    title = lesson.drawn("draw_first_box", games)[0]
    assert title == "The machine’s first box The favourite move has 94 of the 129 beads"


def test_real_games_stand_beside_the_tree():
    lesson = Run("tictactoe-tree", until="def draw_mistakes")
    for draw in "draw_played", "draw_mistakes":
        assert lesson.title(draw) == "Finish a game, and it appears here"
    assert lesson.drawn("draw_played", [DRAWN])[0] == "Real games won by Dark: 0 of 1"
    assert lesson.drawn("draw_mistakes", [DRAWN])[0] == "Games without a mistake: 1 of 1"
    games = [WON] * 15 + [LOST] * 5 + [DRAWN] * 10
    title, ax = lesson.drawn("draw_played", games)
    assert title == "Real games won by Dark: 15 of 30"
    names = [text.get_text() for text in ax.get_yticklabels()]
    assert names[1:] == ["corner\n(5)", "edge\n(10)", "centre\n(15)"]
    widths = [[round(bar.get_width(), 6) for bar in bars[1:]] for bars in ax.containers]
    assert widths == [[0, 0, 1], [0, 1, 0], [1, 0, 0]]
    title, ax = lesson.drawn("draw_mistakes", games)
    heights = {round(bar.get_center()[0]): bar.get_height() for bar in ax.patches}
    assert title == "Games without a mistake: 10 of 30"
    assert {move: count for move, count in heights.items() if count} == {2: 15, 5: 5}


def test_solitaire_games_stand_beside_random_play():
    lesson = Run("solitaire-search", ("GAMES = 500", "GAMES = 1"), until="def draw_played")
    lost, won = lesson.names["random_game"](1), Record(Solitaire())
    while jumps := won.position.legal_moves():
        won = next(new for new in map(won.play, jumps) if lesson.names["winnable"](new.position))
    puzzle = game(Solitaire.arrange("d1 d2"), "d1-d3")
    assert lesson.title("draw_played") == "No lost game so far"
    title, ax = lesson.drawn("draw_played", [won, puzzle])
    assert (title, ax.get_xlabel()) == ("No lost game so far", "Jumps (games played: 1, won: 1)")
    title, ax = lesson.drawn("draw_played", [won] + [lost] * 29)
    assert title == "On average: lost after 10.0 jumps, stuck after 24.0"
    assert ax.get_xlabel() == "Jumps (games played: 30, won: 1)" and max(ax.get_yticks()) <= 1


@pytest.fixture(scope="module")
def bot_lesson():
    return Run("write-a-bot", ("GAMES = 1000", "GAMES = 4"), until="def draw_built")


def test_the_first_bot_is_scored_against_people(bot_lesson):
    def rows(*ends, seats=("person", "bot")):
        return [{"name": "Ada", "value": end, "seats": list(seats)} for end in ends]

    assert bot_lesson.title("draw_first_bot") == "Finish a game, and it appears here"
    _, ax = bot_lesson.drawn("draw_first_bot", rows("won") + rows("lost", seats=("person", 3)))
    assert ax.texts[-1].get_text() == "0%: against people" and ax.get_xlabel().endswith(" 1)")
    title, ax = bot_lesson.drawn("draw_first_bot", rows("won", "won", "drawn") * 30)
    assert ax.texts[-1].get_text() == "17%: against people"
    assert title == "Against people, it probably scores between 13% and 24%"


def test_all_built_bots_are_ranked_by_their_rules(bot_lesson):
    def built(*sieves, game="Tic-tac-toe"):
        return {"name": "Ada", "game": game, "sieves": list(sieves), "weights": {}}

    assert bot_lesson.labels("draw_built")[0].endswith("No rule")
    title, _ = bot_lesson.drawn("draw_built", [built("Block"), built("Far", game="Upturn")])
    assert title == "Clearly ahead: Block"
    designs = [
        built("Corner"),
        built("Centre"),
        built("Win", "Block"),
        built("Block"),
        built("Win"),
    ]
    _, ax = bot_lesson.drawn("draw_built", designs * 6)
    assert len(ax.texts) == 4 and ax.texts[0].get_text().endswith("Win → Block")
    assert ax.get_xlabel().endswith("built: 5)")
