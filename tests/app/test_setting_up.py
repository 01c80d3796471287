"""Setting up a position, studying it, and going on from it."""

import json
import re
from html import unescape
from random import Random
from urllib.parse import quote

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn
from boxgames_core.app.address import Address
from boxgames_core.games import GAMES
from boxgames_core.scene.editor import DETAILS
from boxgames_core.text import say
from tests.app.test_nothing_lost import reload
from tests.app.test_runner import taken_over
from tests.driving import Visit, at

OURS = ["backgammon", "solitaire", "tictactoe", "upturn"]
SAMPLE = (
    '{"version":1,"row":[54,63,"updown"],"racks":[[4,"joker"],[]],"hidden":[0,5],"turn":0,'
    '"first_way":0,"closed":[],"numbers":"1-99","row_goes_on":false,"seed":7,"moment":""}'
)


def editing(game):
    return Visit(f"en/play/{game}").press("menu", "edit")


def set_up(visit):
    return visit.box.screen.position


def said(visit):
    return " ".join(visit.state["spoken"])


def test_backgammon_is_tapped_in_whole_and_its_link_opens_the_same():
    visit = editing("backgammon").press("clear", "handful", "handful", "handful").tap("6", "6", "8")
    visit.press("brush=1", "handful").tap("19", "19", "bar", "1", "1").press("brush=none").tap("1")
    visit.press("details", "on_roll=1", "die1=3", "die2=6", "stake=4", "done")
    assert "must belong" in visit.note and visit.marked("wrong") == {"cube"}
    visit.tap("cube").press("owner=0", "gammons=on", "done", "study", "share")
    position = set_up(visit)
    wanted = Backgammon.arrange({6: 10, 8: 5}, {6: 2, 24: 1, "bar": 1})
    assert position.checkers == wanted.checkers and position.gammons
    assert (position.turn, position.dice, position.stake, position.owner) == (1, (6, 3), 4, 0)
    html = visit.state["html"]
    link = unescape(re.search(r'value="http://school.test/box/([^"]*)"', html)[1])
    assert "bx-qr" in html and Visit(link).position == position
    visit.press("close", "play-it", "seat0=person", "start")
    assert visit.position == position and visit.table.people == [0, 1]


def test_checkers_are_dragged_between_points_the_bar_and_the_trays():
    visit = editing("backgammon").press("from", "from-start")
    for source, target in ("1", "bar"), ("6", "off"), ("19", "off"), ("black off", "2"):
        visit.send(do="lift", spot=source).send(do="drop", spot=source, onto=target)
    white, black = {24: 2, 13: 5, 8: 3, 6: 4}, {"bar": 1, 24: 1, 23: 1, 13: 5, 8: 3, 6: 4}
    assert set_up(visit) == Backgammon.arrange(white, black)


def test_an_impossible_position_is_kept_marked_and_undone():
    visit = editing("tictactoe").tap("1", "2")
    assert "2 stones more" in visit.note and visit.marked("wrong") == {"1", "2"}
    assert not visit.can("study") and not visit.box.job()
    assert set_up(visit.press("brush=1").tap("5")) == TicTacToe.from_text("XX./.O./...")
    assert set_up(visit.press("undo", "undo").tap("9")) == TicTacToe.from_text("X../.../..O")
    assert set_up(visit.press("clear")) == TicTacToe() != set_up(visit.press("undo"))


def test_a_puzzle_says_whether_it_can_be_won():
    visit = editing("solitaire").press("clear").tap("d2")
    assert not visit.can("study")
    assert "cannot be won" in said(visit.tap("d1"))
    assert "can be won" in said(visit.send(do="drop", spot="d1", onto="d3"))
    visit.press("study", "best1")
    assert visit.page.scene.arrows == [("d2", "d4")]
    assert visit.press("play-it", "start").position == Solitaire.arrange("d2 d3")


def test_figures_are_never_those_of_the_position_before():
    visit = editing("tictactoe")
    assert "sure draw" in said(visit)
    visit.tap("1", settle=False).run_job()
    overtaken = visit.box.job().key
    assert "Working out" in said(visit.press("brush=1", settle=False).tap("2", settle=False))
    visit.run_job()
    assert visit.box.job().key != overtaken
    visit.run_job()
    assert "Dark is to move, and wins" in said(visit)


def test_upturn_deals_what_is_left_open_and_says_so():
    visit = editing("upturn").press("from", "from-start", "details", "players=3", "turn=2", "done")
    visit.tap("row").press("tile=54", "tile=63", "tile=updown", "done")
    visit.tap("rack2").press("none", "tile=22", "tile=skip", "tile=skip", "done")
    visit.tap("rack0").press("tile=22", "done")
    assert visit.marked("wrong") == {"rack0 0", "rack2 0"}
    position = set_up(visit.tap("rack0 0", "rack1 hidden").press("study"))
    assert (position.row, position.direction, position.turn) == ((54, 63, "updown"), -1, 2)
    assert position.rack_sizes == (6, 6, 3) and position.racks[2] == (22, "skip", "skip")
    assert "dealt at random" in said(visit) and set_up(reload(visit)) == position


@pytest.mark.parametrize(("seats", "known"), [(("person", 1), 1), (("person", "person"), 0)])
def test_a_game_under_way_keeps_its_secrets(seats, known):
    def opened(theirs):
        visit = at(Upturn.arrange("48", ["4 52", theirs]), *seats).press("menu", "edit")
        return visit.press("clear", "from", "from-game").box.screen.editor

    one, other = opened("7 33 66"), opened("9 57 joker")
    assert one.racks == other.racks == ((4, 52) * known, ())
    assert one.hidden == (2 - 2 * known, 3) and one.position().racks[1] != (7, 33, 66)


def test_pasted_text_is_taken_or_refused_and_can_be_undone():
    visit = editing("backgammon").press("clear", "from")
    assert "bx-trouble" in visit.send(do="text", data="XGID=-b--").state["html"]
    xgid = "XGID=-b----E-C---eE---c-e----B-:1:-1:1:52:0:0:0:0:10"
    assert set_up(visit.send(do="text", data=f" {xgid}\n")) == Backgammon.from_text(xgid)
    assert not visit.page.dialog and "empty" in said(visit.press("undo"))


@pytest.mark.parametrize("game", OURS)
def test_whatever_is_tapped_survives_a_reload_and_a_new_box(game):
    visit, rng = editing(game), Random(2)
    for _ in range(25):
        spots = [spot.name for spot in visit.page.scene.spots]
        picks = [name for name in visit.buttons if "=" in name or name in (DETAILS, "done")]
        if picks and (visit.page.dialog or rng.random() < 0.3):
            visit.press(rng.choice([rng.choice(picks), picks[0]]), settle=False)
        elif rng.random() < 0.3:
            visit.send(do="drop", spot=rng.choice(spots), onto=rng.choice(spots), settle=False)
        else:
            visit.tap(rng.choice(spots), settle=False)
        editor = visit.box.screen.editor
        assert type(editor).from_text(editor.to_text()).to_text() == editor.to_text()
        assert not visit.page.note or visit.page.note.lines[0].key.startswith("setup.")
    for heir in reload(visit), taken_over(f"en/play/{game}", visit):
        assert heir.page.scene == visit.page.scene
    later = Visit(f"en/play/{game}", visit.stored).press("menu", "edit", "from", "from-last")
    assert later.box.screen.editor == visit.box.screen.editor


def test_stored_bookmarks_still_open():
    visit = Visit(f"en/play/upturn#study={quote(SAMPLE)}")
    assert set_up(visit).racks[0] == (4, "joker") and visit.can("play-it")
    older = Visit(f"en/play/solitaire#edit={quote(Solitaire.arrange('d2 d3').to_text())}")
    assert set_up(older) == Solitaire.arrange("d2 d3")


@pytest.mark.parametrize(
    ("sample", "position"),
    [
        ('{"version":1,"fields":"....X....","turn":null,"brush":"X"}', TicTacToe().play(5)),
        ('{"version":1,"pegs":["d2","d3"]}', Solitaire.arrange("d2 d3")),
        (
            '{"version":1,"checkers":[[0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1],'
            '[0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]],"on_roll":0,"dice":[4,2],'
            '"doubled":false,"stake":2,"owner":0,"cube":true,"gammons":false,"brush":0,"handful":1}',
            Backgammon.arrange({6: 2, 25: 1}, {3: 1}, dice=(4, 2), stake=2, owner=0),
        ),
    ],
)
def test_the_other_games_bookmarks_of_version_1_open(sample, position):
    assert set_up(Visit(f"en/play/{position.game}#setup={quote(sample)}")) == position


@pytest.mark.parametrize("game", OURS)
def test_a_damaged_bookmark_is_refused(game):
    kind = GAMES[game].editor
    whole = json.loads(kind.of(GAMES[game].board.sample()).to_text())
    texts = ["", "[]", json.dumps(whole)[:-5], json.dumps(whole | {"more": 1})]
    texts += [json.dumps(whole | {name: odd}) for name in whole for odd in ([[-1]], {}, 1.5)]
    for text in texts:
        visit = Visit(f"en/play/{game}#setup={quote(text)}")
        assert visit.page.note.lines[0].key in ("link.damaged", "saved.newer"), text


def test_a_vote_is_offered_only_where_there_is_a_choice():
    def ways(position):
        html = at(position).press("menu", "edit", "study", "to-class").state["html"]
        return [json.loads(unescape(x))["what"] for x in re.findall('data-to-class="(.*?)"', html)]

    assert ways(TicTacToe()) == ["position", "question"]
    assert ways(Solitaire.arrange("d1 d2")) == ["position"]


def test_a_review_leads_to_its_position():
    visit = at(TicTacToe(), "person", "person").tap("1", "5").press("menu", "review", "next")
    assert set_up(visit.press("menu", "edit")) == TicTacToe().play(1)
    assert say(visit.page.title, "de") == "Stellung aufbauen"


def test_the_next_visit_offers_what_was_set_up_last():
    first = editing("tictactoe")
    assert not first.can("go-on") and not reload(first.tap("1")).can("go-on")
    later = Visit("en/play/tictactoe", first.stored).press("menu", "edit")
    assert "still there" in later.note
    assert set_up(later.press("go-on")) == TicTacToe().play(1) and not later.note


@pytest.mark.parametrize("game", ["backgammon", "solitaire", "upturn"])
def test_an_empty_board_is_no_mistake(game):
    visit = editing(game).press("clear")
    assert not (visit.note or visit.marked("wrong") or visit.can("study"))
    assert visit.page.prompt == visit.box.screen.trouble.text


@pytest.mark.parametrize("dice", [(), ("die1=6", "die2=1")])
def test_blacks_points_keep_their_numbers_in_the_study(dice):
    def points():
        return {s.at: say(s.label, "en") for s in visit.page.scene.spots if s.name.isdigit()}

    visit = editing("backgammon").press("clear").tap("5").press("brush=1").tap("19", "23")
    before = visit.press("details", "on_roll=1", *dice, "done") and points()
    assert "Point 6: 1 black checker" in before.values()
    assert visit.press("study") and points() == before
    if dice:
        labels = " ".join(say(button.label, "de") for button in visit.page.buttons)
        assert "6→Aus, 2→1\nSieg: " in labels


def test_upturns_list_says_what_it_is():
    visit = at(Upturn.arrange("48", ["4 52 61", "7 33"])).press("menu", "edit", "study")
    assert "in the computer’s order" in said(visit)


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]:80", "localhost.test"])
def test_a_link_that_stays_on_this_computer_says_so(host):
    visit = editing("tictactoe").press("study")
    visit.box.visitor.address = Address(f"http://{host}/", "en", "play", "tictactoe")
    assert ("only on this computer" in visit.press("share").state["html"]) == ("test" not in host)


@pytest.mark.parametrize("game", OURS)
def test_only_backgammon_speaks_of_its_ids(game):
    assert ("XGID" in editing(game).press("from").state["html"]) == (game == "backgammon")
