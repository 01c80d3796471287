"""A class's tournament as plain objects: pairing, clocks, judging, and what is stored."""

import csv
import io
import json
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from boxgames_core import Record
from boxgames_core.classroom import spreadsheet
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.tournament import clocks, judging, matchmaking, results
from boxgames_core.classroom.tournament.pairing import History, paired
from boxgames_core.classroom.tournament.schedule import COMPUTER, Pairing
from boxgames_core.classroom.tournament.starters import StarterWins, starter_wins
from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.errors import InvalidText
from tests.classroom.competing import NAMES, Hall, same_luck  # noqa: F401
from tests.classroom.screening import make_read_only

SAMPLE = Path(__file__).parent / "samples" / "tournament-1.json"

pytestmark = pytest.mark.usefixtures("same_luck")


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (7, 4), (8, 4), (15, 6), (30, 7)])
def test_rounds_bring_new_opponents_and_share_out_the_first_seat(count, rounds):
    rng, pairings = Random(count), []
    for round in range(1, rounds + 1):
        pairs = paired(range(1, count + 1), History(pairings), rng)
        everybody = [*range(1, count + 1), *[COMPUTER] * (count % 2)]
        assert Counter(who for pair in pairs for who in pair) == Counter(everybody)
        pairings += [Pairing(0, round, pair, "played", rng.choice([0, 1, None])) for pair in pairs]
    assert len({frozenset(p.players) for p in pairings}) == len(pairings)
    for who in range(1, count + 1):
        assert abs(2 * sum(p.players[0] == who for p in pairings) - rounds) <= 2


def test_winners_meet_winners():
    first = [Pairing(n, 1, (n, n + 8), "played", n % 2) for n in range(1, 9)]
    winners = {p.players[p.winner] for p in first}
    for pair in paired(range(1, 17), History(first), Random(1)):
        assert len(winners.intersection(pair)) != 1


@pytest.mark.parametrize("game", ["tictactoe", "upturn", "backgammon", "solitaire"])
def test_three_pupils_and_the_computer_play_a_round_of_each_game(tmp_path, game):
    hall = Hall(tmp_path, game, NAMES[:3])
    hall.next_round()
    if game == "backgammon":  # A whole game against the computer takes seconds.
        for number in 1, 2:
            while not judging.is_under_way(hall.cup.contest(number).records):
                hall.move(*next(place for place in hall.awaited() if place[0] == number))
        hall.lead("end round", round=1)
    hall.play_out()
    rows = results.games(hall.cup)
    assert sorted(row[seat] for row in rows for seat in ("first", "second")) == [
        *NAMES[:3],
        "Computer",
    ]
    for row in rows:
        record = Record.from_text(row["record"])
        assert (row["starter"] is None) == bool(row["second_record"]) == (game == "solitaire")
        if game != "solitaire":
            seats = row["first"], row["second"]
            turns = [at.turn for at in record.positions[:-1] if at.turn >= 0]
            assert (row["starter"], row["moves"]) == (seats[turns[0]], len(turns))
            if row["ending"] == "played":
                winners = [seats[seat] for seat in record.position.outcome().winners]
                assert winners == [row["winner"]] * bool(row["winner"])
                assert (row["value"] == "won") == (winners == [row["starter"]])


@pytest.mark.parametrize(("seed", "has_rounds"), [*product(range(2), [True, False])])
def test_joins_leaves_and_restarts_stall_nothing_and_lose_nothing(tmp_path, seed, has_rounds):
    hall = Hall(tmp_path, names=NAMES[:5], seed=seed)
    rng, ended = hall.rng, {}
    hall.lead("rounds", on=has_rounds)
    hall.next_round()
    for step in range(250):
        room, what = hall.room, rng.random()
        if what < 0.02:
            hall.join(f"Pupil {step}")
        elif what < 0.07:
            room.present[rng.choice(list(room.pupils)[1:])] = rng.randrange(2)
        elif what < 0.08 and len(room.pupils) > 4:
            lead(room, {"do": "remove", "pupil": rng.choice(list(room.pupils)[1:])})
        elif what < 0.1:
            before = results.games(hall.cup), _records(hall)
            hall.restart()
            assert (results.games(hall.cup), _records(hall)) == before
        elif what < 0.8 and (places := hall.awaited()):
            hall.move(*rng.choice(places))
        elif has_rounds and not hall.cup.schedule.running():
            hall.next_round()
        hall.wait(rng.choice([0, 0, 1, 9]))
        playing = [w for p in hall.cup.schedule.running() for w in p.players if w != COMPUTER]
        assert len(playing) == len(set(playing))
        for pairing in hall.cup.schedule.pairings:
            assert not pairing.ending or ended.setdefault(pairing.number, pairing) == pairing
    running = {pairing.number for pairing in hall.cup.schedule.running()}
    for _ in range(2 * clocks.MOST_MISSED + 1):  # Nobody moves any more.
        hall.wait(60)
    assert not running & {pairing.number for pairing in hall.cup.schedule.running()}
    hall.lead("end")
    rows = results.games(hall.cup)
    assert len(rows) >= 8 and not hall.cup.schedule.running()
    for each in results.standings(hall.cup):
        own = [row for row in rows if each["name"] in (row["first"], row["second"])]
        points = sum((row["winner"] == each["name"]) + (not row["winner"]) / 2 for row in own)
        assert each["points"] == points


def _records(hall):
    games = map(hall.cup.contest, range(1, len(hall.cup.schedule.pairings) + 1))
    return [(game.records[0].to_text(), game.missed) for game in games]


def test_the_computer_stands_in_twice_and_then_the_game_is_lost(tmp_path):
    hall = Hall(tmp_path, "upturn", NAMES[:2])
    hall.next_round()
    contest, [(_, slow)] = hall.cup.contest(1), hall.awaited()
    who = hall.cup.pairing(1).players[slow]
    hall.wait(59)
    assert contest.missed == [0, 0] and 'data-seconds="1"' in hall.tablet(who)["html"]
    for words in ("the computer moved for you", "again, you lose", "You ran out of time"):
        while hall.awaited() == [(1, 1 - slow)]:
            hall.move(1, 1 - slow)
        hall.wait(60)
        assert words in hall.tablet(who)["html"]
    [row] = results.games(hall.cup)
    assert (row["ending"], row["stand_ins"], row["winner"]) == ("time", 2, NAMES[2 - who])
    assert starter_wins([row]) == StarterWins(0, 0, 0, left_out=1)


def test_a_leaver_has_less_time_but_a_pause_or_a_dead_network_costs_nobody_anything(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    hall.next_round()
    lead(hall.room, {"do": "pause", "on": True})
    hall.wait(), hall.wait(500)
    lead(hall.room, {"do": "pause", "on": False})
    hall.room.present.clear()
    hall.wait(), hall.wait(500)
    hall.room.present[hall.cup.pairing(1).players[1]] = 1
    hall.wait(), hall.wait(clocks.AWAY - 1)
    assert hall.cup.contest(1).missed == [0, 0]
    hall.wait(1)
    assert hall.cup.contest(1).missed == [1, 0]


def test_latecomers_join_the_round_that_runs(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    hall.next_round()
    late = {hall.join("Cem"), hall.join("Dana")}
    hall.wait(), hall.wait(matchmaking.REST)
    assert set(hall.cup.pairing(2).players) == late
    last = hall.join("Emil")
    hall.wait(), hall.wait(matchmaking.PATIENCE)
    assert set(hall.cup.pairing(3).players) == {last, COMPUTER}


def test_a_round_that_is_ended_is_judged_as_it_stands(tmp_path):
    hall = Hall(tmp_path)
    hall.next_round()
    for number, moves in enumerate([(5, 2, 1, 9), (5, 1, 9, 3), (2, 5, 8, 1), (5, 2, 1)], 1):
        for count, move in enumerate(moves):
            hall.move(number, count % 2, move)
    with pytest.raises(Refused, match="End the round first"):
        hall.next_round()
    hall.lead("end round", round=1)
    endings = [(p.ending, p.winner) for p in hall.cup.schedule.pairings]
    assert endings == [("judged", 0), ("judged", None), ("judged", 1), ("void", None)]
    hall.next_round()
    hall.lead("round", round=2), hall.lead("end round", round=1)  # Repeats, as on a bad line.
    assert len(hall.cup.live()) == 4


@pytest.mark.parametrize(("answer", "stake"), [("drop", 1), ("take", 2)])
def test_the_cube_counts_for_the_winner_and_against_the_loser(tmp_path, answer, stake):
    hall = Hall(tmp_path, "backgammon", NAMES[:2])
    hall.next_round()
    [(_, starter)] = hall.awaited()
    hall.move(1, starter)
    hall.move(1, 1 - starter, "double")
    hall.move(1, starter, answer)
    hall.cup.contest(1).missed = [clocks.MOST_MISSED] * 2
    hall.wait(60)
    assert [each["points"] for each in results.standings(hall.cup)] == [stake, -stake]
    assert results.games(hall.cup)[0]["points"] == stake


def test_what_cannot_be_stored_has_not_happened(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    hall.next_round()
    make_read_only(hall.room)
    with pytest.raises(InvalidText):
        hall.move(1, 0)
    with pytest.raises(InvalidText):
        hall.cup.contest(1).stand_in(0, 5)
    with pytest.raises(Refused):
        hall.lead("end")
    assert hall.cup.contest(1).records[0].length == 0 and hall.cup.contest(1).missed == [0, 0]
    assert hall.cup.live()


def test_a_pupil_on_a_new_tablet_gets_their_games_and_a_removed_one_leaves_no_name(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:4])
    hall.next_round()
    hall.play_out()
    hall.room.present[1] = 0
    again = hall.join("Ada")
    hall.next_round()
    lead(hall.room, {"do": "merge", "pupil": again, "into": 1})
    hall.room.present[1] = 1
    hall.play_out()
    assert {each.player: each.games for each in hall.cup.standings()} == {1: 2, 2: 2, 3: 2, 4: 2}
    lead(hall.room, {"do": "remove", "pupil": 2})
    stored = json.dumps([work.state for work in hall.room.work.values()])
    assert "Ben" not in stored + str(results.games(hall.cup))


def test_the_csv_has_every_game_and_keeps_names_as_text(tmp_path):
    hall = Hall(tmp_path, names=["=1+1", "Ben"], language="de")
    hall.next_round()
    hall.play_out()
    written = spreadsheet.plain(hall.room, results.table(hall.room)).decode()
    [row] = csv.DictReader(io.StringIO(written))
    assert {row["Seite A"], row["Seite B"]} == {"'=1+1", "Ben"}
    assert Record.from_text(row["Mitschrift"]).length == int(row["Züge"]) >= 5


def test_a_stored_tournament_of_version_1_goes_on(tmp_path):
    """Never change the sample: add another."""
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    hall = Hall(tmp_path, names=NAMES[:3])
    hall.room.save(work={(0, id): state for id, state in sample["work"].items()})
    hall.room.save(parts={"sent": sample["sent"]})
    hall.restart()
    [row] = results.games(hall.cup)
    assert (row["first"], row["second"], row["winner"], row["stand_ins"]) == (
        "Ada",
        "Ben",
        "Ada",
        1,
    )
    assert hall.cup.setting("seconds") == 30 and hall.cup.names()["file ben"] == "Bot ben"
    hall.wait()
    hall.play_out()
    assert [row["ending"] for row in results.games(hall.cup)] == ["played", "played"]


def test_the_test_for_luck_agrees_with_counting_all_tosses():
    for games in range(1, 11):
        heads = Counter(map(sum, product([0, 1], repeat=games)))
        for won in range(games + 1):
            found = StarterWins(won, 0, games - won, 0)
            as_uneven = (n for h, n in heads.items() if abs(2 * h - games) >= abs(2 * won - games))
            assert found.p == pytest.approx(Fraction(sum(as_uneven), 2**games))
            is_luck = found.interval.low <= 0.5 <= found.interval.high
            assert is_luck == (found.p >= 0.05) == ("hardly luck" not in found.explain())
    assert StarterWins(9, 0, 3, 0).interval == pytest.approx((0.4281, 0.9451), abs=1e-4)
