"""Everything that users stored with the release opens whole."""

import pytest

from boxgames_core import Record
from tests.driving import Visit
from tests.released.samples import BROWSER, FROZEN, GAMES, TABLES

STORED = {key.removeprefix("boxgames."): value for key, value in BROWSER["localStorage"].items()}
ENDINGS = {
    "tictactoe": (7, (0,), 1, "ttt.three"),
    "solitaire": (31, (0,), 1, "sol.goal"),
    "backgammon": (139, (1,), 6, "bg.gammon"),
    "upturn": (82, (1,), 1, "up.win"),
}
every_game = pytest.mark.parametrize("game", GAMES)


def chosen(visit):
    return {control.name for control in visit.page.controls() if control.chosen}


def points(visit):
    return [player.points or 0 for player in visit.page.players]


@every_game
def test_a_file(game):
    record = Record.load(FROZEN / "records" / f"{game}-1.txt")
    end = record.position.outcome()
    assert (len(record.moves), end.winners, end.points, end.rule) == ENDINGS[game]
    assert record.players[0] == "Zoë"


@every_game
def test_links_to_a_position_and_to_a_game(game):
    for link in TABLES[game]["links"]:
        assert Visit(f"en/play/{game}{link}").position.to_text() == TABLES[game]["position"]


@every_game
def test_a_saved_game_goes_on_with_the_same_luck(game):
    sample, slot = TABLES[game], f"game.{game}.a"
    visit = Visit(f"en/play/{game}", {f"current.{game}": slot, slot: sample["table"]})
    assert visit.position.to_text() == sample["position"]
    assert game == "solitaire" or points(visit) == [2, 1]  # Who plays alone sees no score.
    for move in sample["then"]:
        if visit.can("unveil"):
            visit.press("unveil")
        visit.make(move)
    assert visit.position.to_text() == sample["position then"]


@pytest.mark.parametrize("slot", BROWSER["tables"])
def test_each_of_a_visitors_games(slot):
    game, left = slot.split(".")[1], BROWSER["tables"][slot]
    visit = Visit(f"en/play/{game}", dict(STORED))
    if slot != STORED[f"current.{game}"]:
        visit.press("menu", "open", f"open {slot}")
    if visit.can("unveil"):
        visit.press("unveil")
    assert visit.position.to_text() == left["position"]
    assert len(visit.box.record.moves) == left["moves"]
    assert (points(visit), visit.can("redo")) == (left["points"], left["redo"])
    choices = chosen(visit.press("new"))
    assert choices >= {f"seat{seat}={who}" for seat, who in enumerate(left["seats"])}
    for switch in ("real_dice", "open_secrets"):
        assert (f"{switch}=on" in choices) == left[switch]
    assert visit.stored.keys() >= STORED.keys()


def test_the_settings():
    menu = Visit("en/play/solitaire", dict(STORED)).press("menu")
    assert chosen(menu) >= {"tutor=on", "easy=on", "pace=slow"}
    assert Visit("box.ipynb", dict(STORED), languages="en").state["language"] == "de"


@every_game
def test_each_solved_level_counts_and_keeps_its_link(game):
    levels = [key.split(".")[2] for key in STORED if key.startswith(f"done.{game}.")]
    controls = Visit(f"en/learn/{game}", dict(STORED)).page.controls()
    done = {control.name for control in controls if control.style == "done"}
    assert levels and done == {f"level {level}" for level in levels}
    for level in levels:
        assert f"level {level}" in chosen(Visit(f"de/learn/{game}#level={level}"))
