"""What a class gets that nobody has registered: notation, records, bots, the arena and a board."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from boxgames_core import (
    IllegalMove,
    InvalidText,
    Outcome,
    Position,
    Record,
    TicTacToe,
    advise,
    arena,
    bots,
    playout,
)
from boxgames_core.testing import check_game
from tests.driving import Visit
from tests.homemade import Cell, Endless, FourInARow, Menu, Nim, Pig, Ring, Side, Take, nim_cell

ODD_MOVES = Menu((Cell(1, 2), Take(1, Side.LEFT), "a b", "x:y", "#a", "End", None, 2.5))


@pytest.mark.parametrize(
    "start", [Nim(), Nim(players=3), Pig(), Ring(), ODD_MOVES], ids=lambda start: start.game
)
def test_the_contract_holds(start):
    check_game(start, games=3)


@pytest.mark.parametrize(
    ("typed", "move"),
    [(" 1, 2", Cell(1, 2)), ("1 left", Take(1, Side.LEFT)), ("\ufeffA  B\r\n", "a b")],
)
def test_a_move_is_read_as_people_type_it(typed, move):
    assert Record(ODD_MOVES).play(typed).moves == (move,)


def test_refusals_name_the_moves_to_choose_from():
    with pytest.raises(IllegalMove, match="1 and 2") as refusal:
        Nim(2).play(3)
    assert "1 und 2" in refusal.value.explain("de")
    with pytest.raises(InvalidText, match="1, 2 and 3"):
        Nim().play("many")
    with pytest.raises(IllegalMove, match="is over"):
        Nim(0).play(1)


def test_a_record_has_a_format_that_stays():
    text = (
        "Boxgames record 1\nGame: tests.homemade.Pig\n"
        "Start: Pig(goal=10, scores=(0, 0), pot=0, roller=0, turn=0)\n"
        "Moves:\n     0: roll\nchance: 4\n     0: hold\nEnd\n"
    )
    record = Record(Pig()).play("roll").play(4).play("hold")
    assert record.to_text() == text
    for saved in (text, text.upper(), "\ufeff" + text.replace("\n", " \r\n")):
        assert Record.from_text(saved) == record
    with pytest.raises(InvalidText, match=r"game of Hog\. Define or import"):
        Record.from_text(text.replace("Pig", "Hog"))


@pytest.mark.parametrize("text", ["Nim(open('x', 'w'))", "Nim(size=3)", "Nim(turn=7)", "Pig()", ""])
def test_a_positions_text_is_never_run(text):
    with pytest.raises(InvalidText):
        Nim.from_text(text)


def test_a_class_that_is_defined_again_replaces_the_old_one():
    old, new = nim_cell(), nim_cell("(1 - self.turn,)", "(self.turn,)")
    assert (advise(old())[0].move, advise(new())[0].move) == (2, 1)
    assert Record.from_text(Record(old()).play(3).to_text()).position == new(7, 1)
    assert Visit.to(new(1)).make(1).page.headline.key == "table.wins"
    assert Visit.to(old(1)).make(1).page.headline.key == "table.you_win"


def test_a_students_class_may_have_the_name_of_one_of_our_games():
    own = nim_cell("Nim", "TicTacToe")
    assert [item.move for item in advise(own(3))] == [3, 1, 2]
    assert Record.from_text(Record(own()).to_text()).position == own()
    assert Record.from_text(Record(TicTacToe()).to_text()).position == TicTacToe()


def test_a_variant_of_our_game_is_played_by_its_own_rules():
    class NoCentreFirst(TicTacToe):
        def legal_moves(self):
            return [field for field in super().legal_moves() if field != 5 or "X" in self.fields]

    assert {item.move for item in advise(NoCentreFirst())} == {1, 2, 3, 4, 6, 7, 8, 9}
    with pytest.raises(IllegalMove):
        NoCentreFirst().play(5)


def test_the_bots_are_in_order_of_strength():
    for weaker, stronger in [(bots.gentle, bots.fair), (bots.fair, bots.strong)]:
        report = arena(Nim(21), [weaker, stronger], games=200, seed=1, progress=False)
        assert report.wins[1] > 130 and not report.faults


def test_a_playout_repeats_with_its_seed_and_takes_a_bot():
    winners = [playout(Pig(), Random(seed)).winners for seed in range(20)]
    assert winners == [playout(Pig(), Random(seed)).winners for seed in range(20)]
    assert set(winners) == {(0,), (1,)}
    assert playout(Nim(12), Random(1), bots.strong) == Outcome(winners=(1,))
    assert playout(Ring(), Random(1), lambda view, moves, rng: 0).rule == "unfinished"


@pytest.mark.parametrize("start", [Nim(), Nim(players=3), Pig(6), Ring(), ODD_MOVES], ids=repr)
def test_the_board_plays_a_whole_game_with_hints_and_a_review(start):
    visit = Visit.to(start).press("menu", "tutor=on")
    assert "learn" not in visit.buttons
    visit.press("close")
    while visit.page.state == "active":
        assert len(visit.page.buttons) == len(visit.position.legal_moves())
        visit.press("hint", "hint")
        [advised] = [button.name for button in visit.page.buttons if button.style == "urgent"]
        visit.press(advised)
    assert visit.page.state == "over"
    visit.press("review")
    assert visit.page.state == "paused" and 'data-tone="wrong"' not in visit.state["html"]


@pytest.mark.parametrize("brackets", ["(%s)", "{%s}"])
def test_moves_may_come_from_a_generator_or_a_set(brackets):
    moves = "take for take in (1, 2, 3) if take <= self.sticks"
    visit = Visit.to(nim_cell(f"[{moves}]", brackets % moves)(5))
    visit.press("menu", "tutor=on", "close", "!3")
    assert "other player can force a win" in visit.note


def test_the_board_shows_the_fields_or_str_or_the_games_own_drawing():
    class Written(Nim):
        def __str__(self):
            return "<b>" + "|" * self.sticks

    @dataclass(frozen=True)
    class Drawn(Nim):
        def _repr_svg_(self):
            return f'<svg width="90" height="30"><circle r="{self.sticks}"/></svg>'

    assert ">sticks<" in Nim()._repr_svg_() and ">10<" in Visit.to(Nim()).state["html"]
    assert "&lt;b&gt;|||<" in Visit.to(Written(3)).state["html"]
    pictures = {Visit.to(Drawn(sticks)).page.scene.background for sticks in (3, 4)}
    assert len(pictures) == 2 and all("data:image/svg+xml" in svg for svg in pictures)


def test_a_shape_with_a_move_can_be_touched():
    class Drawn(Nim):
        def _repr_svg_(self):
            return """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 0 100 50">
                <rect x="-50" width="50" height="50" data-move="2" aria-label="Take two"/>
                <g><circle cx="25" cy="25" r="10" data-move="4"/></g></svg>"""

    visit = Visit.to(Drawn()).press("hint", "hint")
    (width, height), (two, four) = visit.page.scene.size, visit.page.scene.spots
    assert two.at == pytest.approx((width / 2 - two.size[0] / 2, height / 2))
    assert two.label == "Take two"
    assert four.at == pytest.approx((width - two.at[0], height / 2))
    assert four.radius == pytest.approx(two.size[0] / 5)
    assert visit.page.scene.arrows == [("2", "2")]
    assert "not allowed" in visit.tap("4").note
    assert visit.tap("2", settle=False).position == Drawn(8, 1)


def test_a_game_with_secrets_shows_and_tells_only_the_view():
    @dataclass(frozen=True)
    class Guess(Position):
        secret: str | None = "tails"
        guess: str | None = None
        turn: int = 0

        def legal_moves(self):
            return [] if self.guess else ["odd", "even"]

        def after(self, move):
            return replace(self, guess=move, turn=1)

        def outcome(self):
            right = (self.guess == "odd") == (self.secret == "tails")
            return self.guess and Outcome(winners=(0 if right else 1,))

        def view(self, player):
            return self if player or self.guess else replace(self, secret=None)

    assert "tails" not in Visit.to(Guess()).state["html"]
    assert all("hidden" in item.explain() for item in advise(Guess()))


@pytest.mark.parametrize("start", [FourInARow(), Endless()], ids=lambda start: start.game)
def test_a_large_game_has_a_board_too(start):
    assert len(Visit.to(start).press("!1").table.record.moves) == 2


def test_a_move_called_draw_is_as_good_as_any_other():
    start = Menu(("draw", "stand"))
    chosen = {bots.eager(start, start.legal_moves(), Random(seed)) for seed in range(20)}
    assert chosen == {"draw", "stand"}
