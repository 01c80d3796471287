"""Three people at one phone: nobody learns another's tiles without everybody being told."""

import re
from random import Random

import pytest

from boxgames_core import Upturn
from boxgames_core.games import GAMES
from tests.driving import Visit, at

RACKS = ["41 42 43 joker", "86 87 89", "91 92 93"]
THREE = ("person",) * 3
TOLD = "have been shown or shared"


def three_people(racks=RACKS, **stored):
    return at(Upturn.arrange("20 40", racks), *THREE, stored=stored).press("unveil")


@pytest.mark.parametrize(
    "way",
    [("menu", "share"), ("new", "open_secrets=on", "play-on"), ("new", "seat1=1", "play-on")],
)
def test_a_way_to_the_others_tiles_asks_first(way):
    visit = three_people().press(*way)
    assert "ask the others first" in visit.state["html"]
    assert not re.search("#game=|data:text|>87<", visit.state["html"])
    assert not visit.press("cancel").table.exposed and visit.table.seats == THREE
    assert visit.press(*way, "confirm").table.exposed


def test_everybody_is_told_from_then_on_even_after_a_reload():
    visit = three_people().press("menu", "share", "confirm", "close")
    assert TOLD in visit.state["html"]
    assert TOLD in visit.make("41").state["html"] and not visit.page.scene
    assert TOLD in Visit("en/play/upturn", visit.stored).press("unveil").state["html"]


def test_sharing_a_finished_game_is_told_of_if_undo_reopens_it():
    visit = three_people(["41", *RACKS[1:]]).make("41").press("menu", "share", "close", "undo")
    assert visit.table.keeps_secrets and TOLD in visit.state["html"]


def test_one_person_has_nobody_to_ask_and_a_second_may_join():
    alone = Upturn.arrange("20 40", RACKS)
    assert "#game=" in at(alone).press("menu", "share").state["html"]
    joined = at(alone).press("new", "seat1=person", "play-on")
    assert joined.table.people == [0, 1] and TOLD not in joined.state["html"]


def test_who_cannot_read_hears_of_a_refusal_and_is_shown_no_rule_in_silence():
    learner = {"done.upturn." + GAMES["upturn"].course.levels[0].name: "1"}
    racks = ["7 44 joker", *RACKS[1:]]
    assert three_people(racks, **learner).can("got-it")
    visit = three_people(racks, easy="on", **learner)
    assert not visit.can("got-it")
    assert "not allowed now" in " ".join(visit.tap("7", "row").state["aloud"])
    assert not any(key.startswith("taught.") for key in visit.stored)


def test_the_list_of_saved_games_shows_no_rack():
    html = three_people().make("41").press("menu", "open").state["html"]
    assert "<svg" in html and not re.search(">(42|87|92)<", html)


def test_the_call_stays_in_its_place_so_that_a_second_tap_lifts_no_curtain():
    visit = three_people(["41 42", *RACKS[1:]]).make("41")
    before = visit.buttons
    assert visit.press("call", "call").buttons == before and not visit.page.scene


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_is_read_aloud_depends_on_a_rack(seed):
    rng, visit = Random(seed), at(Upturn(3), *THREE, stored={"easy": "on", "tutor": "on"})
    for _ in range(250):
        hidden = {str(tile) for rack in visit.position.racks for tile in rack if tile != 3}
        hidden = {tile for tile in hidden if tile.isdigit() and int(tile) > 12}
        said = " ".join(visit.state["aloud"] or visit.state["spoken"])
        if visit.position.outcome():
            break
        public = {
            str(tile)
            for move in visit.table.record.moves[-9:]
            for tile in move.tiles
            if move.kind != "deal"
        }
        assert not (hidden - public) & set(re.findall(r"\d+", said)), said
        assert not re.search("You drew|fits|twin|Best move", said), said
        buttons = [
            name for name in visit.buttons if name[0] == "!" or name in ("hint", "on", "unveil")
        ]
        spots = [spot.name for spot in visit.page.scene.spots] if visit.page.scene else []
        choice = rng.choice([*buttons * 2, *spots])
        visit.press(choice) if choice in buttons else visit.tap(choice)
