"""Nobody at a shared table sees more, or can do more, than the rules let them."""

import json
from dataclasses import replace
from random import Random

import pytest

from boxgames_core import Backgammon, Record, TicTacToe, Upturn, bots
from boxgames_core.app.box import Box
from boxgames_core.app.dealer import Dealer
from boxgames_core.app.jobs import attempt
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.app.screens.shared.pictures import picture
from boxgames_core.core.errors import InvalidText
from boxgames_core.table.shared import opening
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.table import Table
from tests.sharing import Device, Family

DOUBLING = Backgammon.arrange({6: 5, 13: 2}, {1: 2, 8: 2, 13: 2}, dice=(2, 1))
LAST_TILE = Upturn.arrange("48 49", ["52 4", "63 77 88", "64 78 89"])


def all_that_is_sent(family, state, member, role):
    """Every page that a device gets which presses each button, and what that brings up."""
    shared = family.tables.by_id[family.shared.id] = SharedTable(family.shared.id, state)
    stored = {"tutor": "on", "easy": "on"}
    device = Device(family, f"en/play/upturn#table={shared.id}{role}", member, stored)
    pages = [device.state]
    for names in (
        ["hint"] * 2,
        ["call"],
        ["table"],
        ["invite"],
        ["menu", "share"],
        ["menu", "review"],
    ):
        pages += [device.send(do="press", name=name).state for name in [*names, "close"]]
    pages += [device.tap(spot.name).state for spot in device.page.scene.spots[-2:]]
    pages.append(device.send(do="link", link="#review=0.").state)
    return json.dumps([pages, str(picture(state, "en"))])


def with_other_secrets(state, seat, rng):
    """Without a seat, every rack is another."""
    record = state.tables[0].record
    for viewer in [seat] if seat is not None else [0, 1]:
        moves = state.game.board.dealt_anew(record.start, record.moves, viewer, rng)
        record = Record(record.start)
        for move in moves:
            record = record.play(move)
    places = [
        place if other == seat else replace(place, member=f"other-{other}")
        for other, place in enumerate(state.places)
    ]
    table = replace(state.tables[0], record=record, seed=rng.getrandbits(48))
    return replace(state, tables=(table,), places=tuple(places))


def test_tables_that_differ_only_in_secrets_send_the_same_bytes():
    rng, family = Random(5), Family(Upturn(3), guests=2)
    family.devices[0].press("table", "hints=on", "close")
    for _ in range(3):
        state = family.settle(waiting=True).state
        seat = state.awaited()[0]
        viewers = [(s, state.places[s].member, "") for s in (seat, (seat + 1) % 3)]
        for own, member, role in [*viewers, (None, "w", ".watch"), (None, "m", ".middle")]:
            other = with_other_secrets(state, own, rng)
            racks = zip(state.tables[0].position.racks, other.tables[0].position.racks, strict=True)
            assert [a == b for a, b in racks] == [s == own for s in range(3)]
            sent = all_that_is_sent(family, state, member, role)
            assert sent == all_that_is_sent(family, other, member, role)
            assert "secret-of-device" not in sent
        for _ in range(5):
            family.play_a_move(rng)
            family.settle(waiting=True)


def test_that_comparison_notices_a_rack():
    family = Family(Upturn())
    state, member = family.state, family.devices[0].member
    other = with_other_secrets(state, 1, Random(1))
    other = replace(other, places=state.places)
    assert all_that_is_sent(family, state, member, "") != all_that_is_sent(
        family, other, member, ""
    )


def test_the_seed_reaches_a_device_with_the_end_and_is_not_used_again():
    ada, ben = family = Family(TicTacToe()).play("1", "4", "2", "5")
    seed = str(family.state.tables[0].seed)
    assert seed not in json.dumps([ada.state, ben.state])
    assert seed in json.dumps(ada.make("3").state)
    assert not ada.can("undo")
    assert str(ada.press("again").box.shared.state.tables[0].seed) != seed


@pytest.mark.parametrize("seed", range(12))
def test_sharing_deals_anew_what_the_inviters_browser_knew(seed):
    rng, local = Random(seed), Table(Record(Upturn(2 + seed % 3)), (), seed=seed)
    local.seats = ("person", *[1] * (local.position.players - 1))
    local.let_chance_move()
    for _ in range(seed):
        view = local.movers_view()
        local.play(bots.eager(view, list(view.legal_moves()), rng))
        local.let_chance_move()
    [table] = opening.invited(local, "ada", 0).tables
    assert table.seed != local.seed
    assert table.position.view(0) == local.position.view(0)
    assert table.position.racks[1:] != local.position.racks[1:]
    assert not table.exposed


def test_racks_that_cannot_be_dealt_anew_are_known_to_have_been_open():
    family = Family(LAST_TILE, guests=3)
    assert family.state.tables[0].position == LAST_TILE
    assert all("shown or shared" in device.words for device in family)
    assert not any("shown or shared" in device.words for device in Family(Upturn()))


def test_a_rematch_from_racks_that_were_set_up_is_still_known_to_be_open():
    ada, _ = Family(Upturn.arrange("48 49", ["52", "63 77"])).play("52")
    assert "shown or shared" in ada.press("again").words


def test_all_are_told_if_somebody_has_sat_behind_two_racks():
    ada, ben = Family(Upturn(3))
    ben.press("table", "leave", "confirm", "take1")
    assert "shown or shared" not in ada.look().words
    ben.press("table", "leave", "confirm", "table", "take2")
    assert "shown or shared" in ada.look().words


def test_all_are_told_if_a_rack_comes_back_from_another_device():
    ada, ben, cleo = Family(Upturn(), guests=2)
    ben.box.set_present(False)
    ada.look().press("table", "seat1=person", "close")
    assert "shown or shared" not in ben.reload().words
    ben.box.set_present(False)
    ada.look().press("table", "seat1=person", "close")
    cleo.look().press("take1", "table", "leave", "confirm")
    assert ben.reload().seat == 1
    assert all("shown or shared" in device.words for device in (ben, ada.look()))


def test_the_rack_that_a_tablet_showed_is_dealt_anew_when_it_goes_to_the_middle():
    [tablet] = family = Family(Upturn(), guests=0)
    rack = tablet.position.racks[0]
    tablet.press("middle")
    assert family.join().position.racks[0] != rack


def test_real_dice_and_open_racks_end_with_sharing():
    local = Table(Record(Backgammon()), ("person", 1), real_dice=True, open_secrets=True)
    [table] = opening.invited(local, "ada", 0).tables
    assert table.position.dice
    assert not (table.real_dice or table.open_secrets)


def test_moves_out_of_turn_are_refused_kindly():
    _, ben, watcher = family = Family(TicTacToe(), guests=2)
    assert "not your turn" in ben.tap("5").note
    assert "own devices" in watcher.tap("5").note
    for device in ben, watcher:
        with pytest.raises(InvalidText):
            family.shared.move(device.member, "5")
    assert not family.moves


def test_a_tap_lands_on_no_position_that_the_device_has_not_seen():
    ada, ben = family = Family(TicTacToe())
    ada.tap("5")
    assert "just changed" in ben.tap("1").note
    assert family.moves == ["5"]
    ben.tap("1")
    assert family.moves == ["5", "1"]


def test_a_move_that_was_stored_but_not_answered_is_not_made_twice():
    ada, _ = family = Family(TicTacToe())
    resume, tap = ada.state["resume"], {"do": "touch", "spot": "5", "at": ada.state["at"]}
    family.play("5", "1")
    ada.reload(where=resume["where"], events=[tap | {"spot": "9"}])
    assert family.moves == ["5", "1"]


def test_a_move_that_was_begun_outlasts_the_server():
    white, _ = family = Family(DOUBLING)
    resume = white.tap("6", "4").state["resume"]
    family.restart()
    white.reload(**resume).tap("4", "3", "!done")
    assert family.moves[0] == "6/3"


def test_a_move_that_cannot_be_stored_is_not_made():
    def fail(text):
        raise OSError("No space left on device")

    ada, ben = family = Family(TicTacToe())
    family.shared._keep, seen = fail, ben.state
    assert "nothing has changed" in ada.tap("5").note
    assert (family.moves, ben.look().state) == ([], seen)
    kept = []
    family.shared._keep = lambda text: kept.append((text, family.moves))
    ada.tap("5")
    assert kept == [(family.shared.to_text(), [])], "it is stored first, and shown then"


def test_undo_needs_everybodys_consent():
    start = Upturn.arrange("48 49", ["52 4 6", "63 77 88", "64 78 89"])
    ada, ben, cleo, watcher = family = Family(start, guests=3).play("52", "63")
    ada.press("undo")
    family.look()
    assert not (ada.can("undo-agree") or watcher.can("undo-agree"))
    ben.press("undo-agree")
    cleo.look().press("decline")
    assert "says no" in ada.look().note
    assert family.moves == ["52", "63"]
    ada.press("undo")
    for device in ben, cleo:
        device.look().press("undo-agree")
    assert family.moves == []


def test_a_move_answers_a_request_to_undo():
    ada, ben = family = Family(TicTacToe()).play("5")
    ada.press("undo")
    ben.look().tap("1")
    assert not family.state.request


def test_undo_stops_at_a_tile_that_was_drawn_and_never_rolls_again():
    ada, _, _ = Family(LAST_TILE, guests=2).play("draw")
    assert not ada.can("undo")
    white, black = family = Family(DOUBLING).play("6/3", "roll")
    dice = black.position.dice
    white.press("undo")
    black.look().press("undo-agree")
    family.look().play("13/10")
    assert black.position.dice == dice, "and Black, who has seen the roll, is not asked to double"


def test_the_double_is_answered_on_the_other_device():
    white, black = family = Family(DOUBLING).play("6/3", "double")
    assert white.can("!take")
    assert not black.can("!take")
    black.send(do="press", name="!take")
    assert family.moves[-1] == "double"
    assert "Black wins" in white.tap("!drop").words


def test_hints_are_a_setting_that_all_can_see():
    ada, ben, watcher = family = Family(TicTacToe(), guests=2, stored={"tutor": "on"})
    assert all("No hints" in device.state["html"] for device in family)
    assert not ada.can("hint")
    family.play("5", "2")
    assert family.moves == ["5", "2"], "the tutor would have held that"
    assert not watcher.press("table").can("hints=on")
    ben.press("table", "hints=on", "close")
    assert "Light has switched hints on" in ada.look().note
    assert "Best move" in ada.press("hint", "hint").note
    assert "With hints" in watcher.press("close").state["html"]
    ben.press("table", "hints=off", "close")
    assert not ada.look().page.scene.arrows


def test_a_hint_that_comes_too_late_is_not_shown_for_the_next_position():
    ada, _ = family = Family(TicTacToe())
    ada.press("table", "hints=on", "close").press("hint", settle=False)
    job = ada.box.job()
    for device, move in zip(family, "51", strict=True):  # from another tab, and the answer
        family.shared.move(device.member, move)
    ada.box.finish(job, attempt(job.work))
    ada.look().press("hint", "hint")
    assert {advice.move for advice in ada.box.screen.study.advice} == {2, 3, 4, 6, 7, 8, 9}


def test_the_tutor_holds_a_mistake_on_its_own_device():
    ada, ben = family = Family(TicTacToe(), stored={"tutor": "on"})
    ada.press("table", "hints=on", "close").tap("5")
    assert ben.look().tap("2").can("retry")
    assert family.moves == ["5"]
    ben.press("on")
    assert family.moves == ["5", "2"]


def test_the_call_belongs_to_its_seat_and_has_its_time():
    ada, ben, _ = family = Family(LAST_TILE, guests=2).play("52")
    ben.press("call")
    assert ben.page.state == "waiting"
    assert Dealer(family.shared).job().delay == CALL_TIME
    with pytest.raises(InvalidText):
        family.shared.move(ben.member, "63")
    family.settle(waiting=True).play("63")
    assert family.state.tables[0].position.rack_sizes[0] == 4
    assert "Fox did not call" in ada.note


@pytest.mark.parametrize("how", ["calls", "is cut off"])
def test_no_penalty_for_whoever_calls_or_cannot(how):
    ada, _, _ = family = Family(LAST_TILE, guests=2).play("52")
    ada.press("call") if how == "calls" else ada.box.set_present(False)
    family.look().play("63")
    assert family.state.tables[0].position.rack_sizes[0] == 1


def test_whoever_cannot_read_has_longer_to_call():
    family = Family(LAST_TILE, guests=2, stored={"easy": "on"}).play("52")
    assert Dealer(family.shared).job().delay == 2 * CALL_TIME


def test_a_fixed_table_offers_only_moves_and_giving_up():
    shared = SharedTable("1", opening.paired(TicTacToe(), [("a", "Ada"), ("b", "Ben")]))
    box = Box("en", in_app=False)
    box.sit_at(shared, "a")
    box.handle({"do": "touch", "spot": "5"})
    assert shared.state.record().moves == (5,)
    assert not box.current().tools
    assert [entry.name for entry in box.screen.menu() if entry.action] == ["resign"]
    assert shared.state.vacancy() is None
