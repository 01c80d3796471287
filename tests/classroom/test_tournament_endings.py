"""How a tournament's games end, and how each screen accounts for that."""

import re
from dataclasses import asdict, replace

import pytest

from boxgames_core import Solitaire
from boxgames_core.classroom import lesson
from boxgames_core.classroom.deck import Step
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.tournament import commands, judging, results
from boxgames_core.classroom.tournament.contest import member
from boxgames_core.classroom.tournament.line import TournamentLine
from boxgames_core.classroom.tournament.schedule import EnteredBot, Pairing, Schedule
from boxgames_core.classroom.tournament.seat import SeatCopy
from boxgames_core.classroom.tournament.standings import standings
from boxgames_core.classroom.tournament.starters import StarterWins
from boxgames_core.table.shared import moving
from tests.classroom.competing import NAMES, Hall, same_luck  # noqa: F401

pytestmark = pytest.mark.usefixtures("same_luck")


@pytest.mark.parametrize("game", ["tictactoe", "upturn", "backgammon", "solitaire"])
def test_a_game_that_has_hardly_begun_does_not_count(tmp_path, game):
    hall = Hall(tmp_path, game, NAMES[:2])
    hall.next_round()
    hall.move(*hall.awaited()[0]), hall.move(*hall.awaited()[-1]), hall.move(*hall.awaited()[0])
    hall.lead("end")
    assert hall.cup.pairing(1).ending == "void"
    assert re.search("<h1>The tournament is over</h1>.*does not count", hall.tablet(1)["html"])


def test_upturn_is_judged_by_playing_it_out(tmp_path):
    hall = Hall(tmp_path, "upturn", NAMES[:2])
    hall.next_round()
    hall.play_out()
    record = hall.cup.contest(1).records[0]
    [winner] = record.position.outcome().winners
    assert judging.of_position(record.positions[-2]) == ("judged", winner)
    assert judging.of_position(record.start) == ("judged", None)


@pytest.mark.parametrize(
    ("how", "words", "in_csv"),
    [("resigned", "resigned", "resigned"), ("dropped", "dropped the double", "double dropped")],
)
def test_everybody_is_told_who_gave_up(tmp_path, how, words, in_csv):
    hall = Hall(tmp_path, "backgammon", NAMES[:2])
    hall.lead("names", on=True)
    hall.next_round()
    [(_, seat)] = hall.awaited()
    hall.move(1, seat)
    hall.move(1, 1 - seat, "double")
    if how == "dropped":
        hall.move(1, seat, "drop")
    else:
        hall.cup.contest(1).table.change(moving.resign, member(seat))
    loser = hall.cup.pairing(1).players[seat]
    for page in hall.projector.page(), hall.tablet(3 - loser):
        assert f"{NAMES[loser - 1]} {words}." in page["html"]
    assert f"You {words}." in hall.tablet(loser)["html"]
    assert results.games(hall.cup)[0]["conceded"] == how and in_csv in results.table(hall.room)[1]


def test_the_projector_counts_pegs_and_marks_a_stuck_racer(tmp_path):
    hall = Hall(tmp_path, "solitaire", NAMES[:2])
    hall.next_round()
    assert "<mark>" not in hall.projector.page()["html"]
    while (1, 0) in hall.awaited():
        hall.move(1, 0)
    left = len(hall.cup.contest(1).record_of(0).position.pegs)
    found = re.findall(r"<small>(\d+) \w+ (<mark>stuck)?", hall.projector.page()["html"])
    assert found == [(str(left), "<mark>stuck"), (str(len(Solitaire().pegs)), "")]


def test_numbers_hide_the_order_of_joining_and_the_names_switch_is_the_tournaments_own(tmp_path):
    hall = Hall(tmp_path)
    numbers = [hall.cup.number_of(who) for who in range(1, 201)]
    assert len(set(numbers)) == 200 and numbers[:90] != sorted(numbers[:90])
    listed = re.findall(r"No\. (\d+)", hall.projector.page()["html"])
    assert list(map(int, listed)) == sorted(numbers[:8])
    assert f"Ben (No. {numbers[1]})" in hall.desk.page()["parts"]["step"]
    hall.lead("names", on=True)
    assert "Ben" in hall.projector.page()["html"] and not hall.room.plan.shows_names
    lead(hall.room, {"do": "names", "on": True})
    hall.lead("names", on=False)
    assert "Ben" not in hall.projector.page()["html"]


def test_those_without_a_result_come_after_all_places():
    rows = standings([1, 2, 3, 4], [Pairing(1, 1, (2, 4), "played", 1, stake=2)])
    assert [(row.player, row.place) for row in rows] == [(4, 1), (2, 2), (1, 3), (3, 3)]


def test_the_csv_tells_two_tournaments_of_one_title_apart(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    first = hall.cup
    hall.next_round(), hall.play_out(), hall.lead("end")
    assert f"games.csv?tournament={first.id}" in hall.projector.page()["html"]
    block = commands.block_for("another", first.start, "en")
    lesson.send(hall.room, asdict(Step(block.id, block.title, (block,))))
    hall.restart()
    hall.next_round(), hall.play_out()
    titles = [first.block.title, f"{first.block.title} (2)"]
    assert [row[0] for row in results.table(hall.room)[1:]] == titles
    assert [row[0] for row in results.table(hall.room, "another")[1:]] == titles[1:]


def test_a_game_against_the_computer_reads_well(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:1], language="de")
    hall.next_round()
    assert "gegen den Computer" in hall.tablet(1)["html"]
    copy = SeatCopy(hall.cup, 1, 1)
    copy.catch_up()
    copy.handle({"do": "hello", "room": [640, 640]})
    assert "mittel" in copy.page()["html"] and "Computer, mittel" not in copy.page()["html"]
    hall.wait(60)
    projected = str(hall.projector.page())
    assert f"Computer zog für Nr. {hall.cup.number_of(1)}" in projected
    assert "mit Ergebnis" not in projected


@pytest.mark.parametrize(("won", "lost"), [(0, 1), (2, 1)])
def test_no_coin_is_said_to_do_the_same_every_time(won, lost):
    assert "coin" not in StarterWins(won, 0, lost, 0).explain()


@pytest.mark.parametrize("owners", [(2,), (1, 2)])
def test_a_pupil_on_a_new_tablet_keeps_their_bots_points(owners):
    bots = tuple(EnteredBot(f"built {who}", owner=who, bench="bench") for who in owners)
    games = (Pairing(1, 1, ("built 2", 3), "played", 0),)
    merged = Schedule(1, pairings=games, bots=bots).merged(2, 1)
    assert merged.bots == (replace(bots[-1], id="built 1", owner=1),)
    assert standings(["built 1"], merged.pairings)[0].points == 1


def test_the_kernel_hears_when_the_stopped_games_have_been_judged(tmp_path):
    def news():
        [told] = (each for each in kernel.messages() if each["tournament"] == "news")
        return told["is_judging"], len(told["games"])

    hall = Hall(tmp_path, names=NAMES[:2])
    kernel = TournamentLine(hall.room)
    hall.next_round()
    for count, move in enumerate((5, 2, 1, 9)):
        hall.move(1, count % 2, move)
    assert news() == (False, 0)
    hall.cup.stop(hall.cup.schedule.running())
    assert news() == (True, 0)
    hall.wait()
    assert news() == (False, 1)
