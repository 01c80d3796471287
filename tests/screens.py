"""Leads a Box through every kind of state of every screen, with the longest words that come up."""

from random import Random

from boxgames_core import Backgammon, Record, Solitaire, TicTacToe, Upturn, advise
from boxgames_core.core.course import Question
from boxgames_core.games import GAMES
from boxgames_core.records.links import game_link
from tests.driving import Visit, at, solve
from tests.sharing import Family


def _tap_about(visit, rng, times):
    """Refusals, and pieces in the hand."""
    for _ in range(times):
        if visit.page.state == "active":
            yield visit.tap(rng.choice(visit.page.scene.spots).name, settle=False)


def _a_turn(visit, rng):
    """Hints, slips and a move; then all that happens until the next turn."""
    for name in "got-it", "got-it", "hint", "hint":
        if visit.can(name):
            yield visit.press(name)
    before = visit.position
    yield from _tap_about(visit, rng, 3)
    if visit.position == before and visit.page.state == "active":
        visit.box.screen.board = visit.table.game.board(visit.box.screen.board.view)
        visit.send(do="look")
        view = visit.table.movers_view()
        moves = [m for m in view.legal_moves() if str(m) not in ("drop", *view.last_resorts)]
        for gesture in visit.box.screen.board.gestures(rng.choice(moves or view.legal_moves())):
            yield visit.tap(gesture, settle=False)
    while visit.page.state == "waiting" and visit.box.job():
        visit.run_job()
        yield visit
    for name in "on", "unveil":
        if visit.can(name):
            yield visit.press(name)


def games(rng):
    learner = {
        f"done.{g.name}.{level.name}": "1" for g in GAMES.values() for level in g.course.levels[:1]
    }
    race = Backgammon.arrange({13: 2, 8: 2, 6: 2}, {20: 1, 8: 2, 6: 3}, gammons=True)
    full = " ".join(map(str, Upturn().numbers[:28]))
    for visit in (
        at(TicTacToe(), stored={"tutor": "on"}),
        at(Solitaire.arrange("d2 c3 d3 e3 d4 d5 b4 c5"), stored={"tutor": "on"}),
        at(race, stored=learner | {"tutor": "on"}),
        at(Backgammon(), "person", "person"),
        at(Upturn(4), "person", 1, 2, 3, stored=dict(learner)),
        at(Upturn(3), "person", "person", "person", stored={"easy": "on"}),
        at(Upturn.arrange("48 49", ["41 52 55 joker", "63 77"]), stored={"easy": "on"}),
        at(Upturn.arrange("48 49", [f"{full} up skip joker", "63 77 88"])),
        Visit("en/play/upturn").press("new", "players=4", "open_secrets=on", "start"),
        Visit("en/play/backgammon").press("new", "real_dice=on", "start"),
    ):
        yield visit.send(do="look")
        for _ in range(9):
            yield from _a_turn(visit, rng)
        yield visit.send(do="look")
        if visit.can("review"):
            visit.press("review")
            yield from _review(visit)


def _review(visit):
    for _ in range(14):
        yield visit
        if visit.can("best"):
            yield visit.press("best")
        if visit.can("next"):
            visit.press("next")


def _wordiest_tictactoe_moves():
    """One move for each combination of reasons that the coach can give."""
    layer, found = [TicTacToe()], {}
    while layer:
        for position in layer:
            for item in advise(position):
                keys = tuple(reason.key for reason in item._reasons())
                found.setdefault(keys, (position, item.move))
        after = (position.play(move) for position in layer for move in position.legal_moves())
        layer = [position for position in dict.fromkeys(after) if not position.outcome()]
    return found.values()


def endings_and_tools(rng):
    for game in GAMES.values():
        record = Record(game.board.sample())
        while not record.position.outcome() and record.length < 30:
            record = record.play(rng.choice(record.position.legal_moves()))
        visit = Visit(f"en/play/{game.name}{game_link(record)}")
        visit.box.navigator.review(record)
        yield from _review(visit.send(do="look"))
    for position, move in _wordiest_tictactoe_moves():
        visit = Visit("en/play/tictactoe")
        visit.box.navigator.review(Record(position).play(move))
        yield visit.send(do="look")
    gammon = Backgammon.arrange({1: 1}, {24: 0, 20: 15}, dice=(2, 1), gammons=True)
    yield at(gammon).make("1/off")
    yield at(Solitaire.arrange("d2 d3 c4 b4 e5")).make("d2-d4").make("c4-e4").make("e5-e3")
    yield at(Upturn.arrange("20 40", ["41", "1 2", "3 4", "6 7"])).make("41")
    yield (
        at(Backgammon.arrange({6: 5}, {1: 2}, dice=(2, 1)), "person", "person")
        .make("6/3")
        .make("double")
    )
    yield Visit("en/play/backgammon").send(
        do="text", data="XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:2:0:5:10"
    )
    yield (visit := Visit("en/referee/upturn"))
    yield from _tap_about(visit, rng, 8)
    yield visit.tap("32", "joker")
    yield visit.tap("20", "90")


def _studied(visit):
    if visit.can("study"):
        yield visit.press("study")
        for name in [name for name in visit.buttons if name.startswith("best")]:
            yield visit.press(name)
        visit.press("change")


def setting_up(rng):
    for game in GAMES.values():
        visit = at(game.board.sample()).press("menu", "edit")
        yield visit
        yield from _studied(visit)
        for _ in range(6):
            yield from _tap_about(visit, rng, 1)
            visit.send(do="press", name="close")
        yield from _studied(visit)
        yield visit.press("clear")
    visit = at(Backgammon.arrange({13: 7, 6: 8}, {24: 2, 8: 13})).press("menu", "edit")
    yield from _studied(visit)
    for picks in ["stake=64"], ["stake=1", "owner=1"], ["stake=2", "doubled"], ["dice=None"]:
        yield visit.press("details", *picks, "done")
    yield from _studied(visit)
    visit = Visit("en/play/upturn").press("menu", "edit", "details", "players=4", "done")
    yield from _studied(visit)
    yield visit.tap("row").press("tile=40", "tile=doubleskip", "done")


def courses(rng):
    for game in GAMES.values():
        stored = {}
        for level in game.course.levels:
            address = f"en/learn/{game.name}#level={level.name}"
            visit = Visit(address)
            yield visit
            if isinstance(level.goal, Question):
                yield visit.press(f"answer{int(level.goal.answers[0] == level.goal.right)}")
            else:
                yield from _tap_about(visit, rng, 3)
                visit.box.screen._miss(level.text("miss"))
                yield visit.send(do="look")
            yield (visit := solve(Visit(address, stored)))
        yield visit.press("next")
        visit = Visit(f"en/play/{game.name}")
        visit.box.navigator.learn(game, game.course.levels[1])
        yield visit.send(do="look")
        yield solve(visit)


def every_state():
    rng = Random(1)
    for part in games, endings_and_tools, courses, setting_up:
        yield from part(rng)


def _all_of(family):
    yield from family.look()


def shared_states():
    """Each device of shared tables, through all that can happen there."""
    named = {"name": "Maximiliane Kühn"}
    last_tile = Upturn.arrange("48 49", ["52 4", "63 77 88", "64 78 89", "66 79 91"])
    ada, ben, cleo, dan, _ = family = Family(last_tile, guests=4, stored=named | {"easy": "on"})
    yield from _all_of(family.play("52"))
    yield from _all_of(family.settle(waiting=True).play("63"))
    cleo.box.set_present(False)
    yield from _all_of(family)
    ada.press("seat2=person")
    yield from _all_of(family)
    ada.press("seat2=1")
    yield from _all_of(family)
    dan.press("table", "middle", "close")
    yield from _all_of(family)
    yield ada.press("call")

    ada, ben, _ = family = Family(Upturn.arrange("48 49", ["52 4", "63 77"]), guests=2)
    family.play("52")
    ada.press("call")
    yield from _all_of(family)

    doubling = Backgammon.arrange({6: 5, 13: 2}, {1: 2, 8: 2, 13: 2}, dice=(2, 1))
    ada, ben, _ = family = Family(doubling, guests=2, stored=dict(named)).play("6/3")
    for device, names in (
        (ada, "undo"),
        (ben, "decline"),
        (ada, "undo"),
        (ben, "undo-agree"),
        (ben, "table hints=on close"),
        (ben, "table hints=off close"),
    ):
        device.press(*names.split())
        yield from _all_of(family)
    family.play("6/3")
    ben.make("double")
    yield ada.tap("6")
    yield from _all_of(family)
    ada.press("table", "resign", "confirm")
    yield from _all_of(family)
    ben.press("again")
    yield from _all_of(family)

    for puzzle in "d2 d3", "d2 d3 a3":
        for device in (family := Family(Solitaire.arrange(puzzle), guests=2)):
            if device.look().page.state == "active":
                device.make("d2-d4")
                yield from _all_of(family)
    yield from _all_of(Family(Solitaire(), guests=4, stored=dict(named)))
    yield family.open("en/play/upturn#table=gone")

    [ada] = family = Family(TicTacToe(), guests=0)
    yield ada.press("close")
    ben, cleo = family.join(), family.join()
    ben.box.set_present(False)
    cleo.look().press("take1")
    ben.reload().press("take1")
    yield from _all_of(family)
    family.play("1", "4", "2", "5", "3")
    ben.press("review")
    ada.press("again")
    yield from _all_of(family)

    ada, ben, _ = family = Family(Solitaire(), guests=2)
    yield ada.press("menu", "resign", "confirm")
    ben.look().press("menu", "resign", "confirm", "again")
    yield from _all_of(family)
