"""What each screen shows of a tournament, and what it must not."""

import json
import re
from dataclasses import replace

import pytest

from boxgames_core import Record
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.screens.tablet import Tablet
from boxgames_core.classroom.screens.tournament import pictures
from boxgames_core.classroom.tournament import line
from boxgames_core.classroom.tournament.seat import SeatCopy, game_named
from boxgames_core.classroom.trouble import Refused
from tests.classroom.competing import NAMES, Hall, same_luck  # noqa: F401
from tests.classroom.screening import CONTEXT

pytestmark = pytest.mark.usefixtures("same_luck")


def with_another_rack(position, seat):
    racks, size = list(position.racks), len(position.racks[seat])
    racks[seat] = position.pool[:size]
    return position._with(racks=tuple(racks), pool=position.pool[size:] + position.racks[seat])


def seated(hall, number, seat):
    copy = SeatCopy(hall.cup, number, hall.cup.pairing(number).players[seat])
    copy.catch_up()
    copy.handle({"do": "hello", "room": [640, 640]})
    return copy


def test_a_pupil_plays_their_own_game_and_then_sees_how_they_stand(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:4])
    assert "starts soon" in hall.tablet(1)["html"]
    lead(hall.room, {"do": "step", "to": 0})  # A round calls all tablets to its games.
    hall.next_round()
    first, second = hall.cup.pairing(1).players
    assert f"Round 1 against {NAMES[second - 1]}" in hall.tablet(first)["html"]
    assert list(hall.tablet(first)["blocks"]) == [f"{hall.cup.id}/1"]
    with pytest.raises(Refused, match="not yours"):
        SeatCopy(hall.cup, 2, first)
    copies = seated(hall, 1, 0), seated(hall, 1, 1)
    assert NAMES[second - 1] in copies[0].page()["html"]
    copies[1].handle({"do": "touch", "spot": "9"})
    lead(hall.room, {"do": "pause", "on": True})
    copies[0].handle({"do": "touch", "spot": "9"})
    lead(hall.room, {"do": "pause", "on": False})
    for count, spot in enumerate("14253"):
        copies[count % 2].handle({"do": "touch", "spot": spot})
    assert hall.cup.contest(1).records[0].moves == (1, 4, 2, 5, 3)
    assert f"You won against {NAMES[second - 1]}!" in hall.tablet(first)["html"]
    assert "Place 1 of 4" in hall.tablet(first)["html"]
    assert f"{NAMES[first - 1]} won this time" in hall.tablet(second)["html"]
    assert not hall.tablet(first)["blocks"]


def test_a_tap_that_a_killed_server_never_got_counts_once(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    hall.next_round()
    where = seated(hall, 1, 0).page()["resume"]["where"]
    for spot in "59":  # The second greeting is from a page that has missed two moves.
        hall.restart()
        taps = {"where": where, "events": [{"do": "touch", "spot": spot}]}
        copy = SeatCopy(hall.cup, 1, hall.cup.pairing(1).players[0])
        copy.handle({"do": "hello", "room": [640, 640], **taps})
        if spot == "5":
            hall.move(1, 1, 1)
    assert hall.cup.contest(1).records[0].moves == (5, 1)


def test_half_a_backgammon_move_can_be_taken_back_but_no_whole_one(tmp_path):
    hall = Hall(tmp_path, "backgammon", NAMES[:2])
    hall.next_round()
    [(_, seat)] = hall.awaited()
    copy, view = seated(hall, 1, seat), hall.cup.contest(1).state.tables[0].movers_view()
    offered = []
    for tap in hall.cup.game.board(view).gestures(view.legal_moves()[0]):
        copy.handle({"do": "press", "name": tap} if tap[0] == "!" else {"do": "touch", "spot": tap})
        offered.append('data-do="undo"' in copy.page()["html"])
    assert any(offered) and not offered[-1] and hall.awaited() == [(1, 1 - seat)]


def test_no_button_leads_away_from_a_game_whose_clock_runs(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    hall.next_round()
    hall.move(1, 0, 5)
    copy = seated(hall, 1, 1)
    copy.handle({"do": "touch", "spot": "5"})
    assert 'data-do="rule"' in copy.page()["html"]
    for name in "practise", "menu", "learn":
        copy.handle({"do": "press", "name": name})
        assert copy.box.screen is copy.box.navigator.sharer.sitting


def test_a_game_has_one_name(tmp_path):
    hall = Hall(tmp_path, names=NAMES[:2])
    found = [game_named(hall.room, f"{hall.cup.id}/{number}") for number in ("1", "01", "١", "")]
    assert found == [(hall.cup, 1), None, None, None]


def test_a_pupil_cannot_lead(tmp_path):
    hall = Hall(tmp_path)
    for message in ({"send": "upturn"}, {"of": hall.cup.id, "what": "end"}):
        with pytest.raises(Refused):
            Tablet(hall.room, 1, CONTEXT).act({"do": "tournament", **message})


def test_the_projector_has_names_only_if_the_teacher_shows_them(tmp_path):
    hall = Hall(tmp_path, "upturn", ["Ada", "<i>Ben"])

    def names():
        page = json.dumps(hall.projector.page())
        assert "<i>" not in page
        return set(re.findall("Ada|Ben", page))

    hall.next_round()
    seated(hall, 1, 0).page()
    for game in (None, 1):
        hall.projector.act({"do": "watch", "game": game})
        assert not names() and f"No. {hall.cup.number_of(2)}" in hall.projector.page()["html"]
    other = Hall(tmp_path / "other")
    assert f"you are No. {other.cup.number_of(2)}" in other.tablet(2)["html"]
    assert "Ada" in hall.desk.page()["parts"]["step"]
    hall.play_out()
    hall.lead("end")
    assert not names() and "of 1 decided game" in hall.projector.page()["html"]
    lead(hall.room, {"do": "names", "on": True})
    assert names() == {"Ada", "Ben"}


def test_no_screen_tells_one_deal_from_another_that_looks_the_same(tmp_path):
    """The pages are the same byte for byte, so they hold no other rack, no stock and no seed."""
    hall = Hall(tmp_path, "upturn", NAMES[:2], seed=3)
    hall.next_round()
    table = hall.cup.contest(1).table

    def pages(position, seed, seat):
        dealt = replace(true.tables[0], record=Record(position), seed=seed)
        table.state = replace(true, tables=(dealt,))
        hall.room.companion(pictures._pictures).clear()
        public = [hall.desk.page()]
        for game in (None, 1):
            hall.projector.act({"do": "watch", "game": game})
            public.append(hall.projector.page())
        copy = seated(hall, 1, seat)
        own = copy.page() | {"copy": ""}, hall.tablet(hall.cup.pairing(1).players[seat])
        copy.close()
        return json.dumps(public), json.dumps(own)

    for count in range(6):
        true, seat = table.state, count % 2
        position = true.tables[0].position
        other = with_another_rack(position, 1 - seat)
        assert other.view(1 - seat).rack != position.view(1 - seat).rack
        public, own = pages(position, 1, seat)
        assert (public, own) == pages(other, 2, seat)
        assert own != pages(with_another_rack(position, seat), 1, seat)[1]
        table.state = true
        hall.move(*hall.awaited()[0])


def test_bots_are_asked_through_the_kernel_until_they_have_failed_twice(tmp_path):
    hall = Hall(tmp_path, "upturn", NAMES[:1])
    kernel, disguised = line.TournamentLine(hall.room), []
    kernel.handle({"tournament": "has", "files": {hall.cup.id: {"ben": "1"}}, "benches": {}})
    for round, is_faulty in enumerate([False, True, True], 1):
        hall.next_round()
        while hall.cup.live():
            hall.play_out()
            for asked in (each for each in kernel.messages() if each["tournament"] == "ask"):
                given = Record.from_text(asked["record"]).position
                true = hall.cup.contest(round).records[0].position
                assert given.view(true.turn) == true.view(true.turn)
                disguised.append(given.racks != true.racks)
                answer = {"fault": "Oops."} if is_faulty else {"move": str(given.legal_moves()[0])}
                kernel.handle({"tournament": "answer", "to": list(asked["question"]), **answer})
                hall.wait()
    assert [p.ending for p in hall.cup.schedule.pairings] == ["played", "fault", "fault"]
    assert disguised[-1], "the true racks stay in the server"
    desk = hall.desk.page()["parts"]["step"]
    assert "Oops." in desk and "it keeps failing" in desk and hall.cup.available() == [1]
    assert "ben" not in re.findall(r"\w+", re.sub("<[^>]*>", " ", hall.projector.page()["html"]))
