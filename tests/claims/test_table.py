"""What the table, the tutor, the review and a course say, in every kind of state."""

from random import Random

from boxgames_core import CHANCE, Backgammon, Record, Solitaire, TicTacToe, Upturn, advise
from boxgames_core.games import GAMES, game_of
from boxgames_core.games.solitaire.tables import winnable
from boxgames_core.records.links import game_link
from tests.claims.claims import Claims
from tests.driving import Visit, at
from tests.screens import every_state

CLAIMS = Claims("table")
CLAIMS.labels("text.*", "page.*", "browser.*", "event.*", "saved.*", "link.*", "seat.*", "new.*")
CLAIMS.labels("tool.*", "menu.*", "share.*", "open.*", "tutor.retry", "tutor.on", "secrets.[soar]*")
for group, names in {
    "table": "points unveil go_back again review resume undo redo hint* new rule practise bad_bot",
    "review": "title end best previous next* play_on chances winnable chart busy worst entry tally "
    "column draw",
    "learn": "title step* check next again play got_it more use_buttons finished new_rule too_late",
}.items():
    CLAIMS.labels(*(f"{group}.{name}" for name in names.split()))


def seats(visit, names):
    names = names if isinstance(names, list) else [names]
    known = visit.box.screen.names(visit.box.record)
    return tuple(known.index(name) for name in names)


def is_turn_of(visit, name, person):
    turn = visit.position.turn
    return seats(visit, name) == (turn,) and (turn in visit.table.people) == person


def winners(visit):
    return visit.position.outcome().winners


def loss(position, move):
    values = {item.move: item.value for item in advise(position.view(position.turn))}
    return max(values.values()) - values[move]


def named_move(visit, words):
    board, position = visit.box.screen.board, visit.position
    return next(move for move in position.legal_moves() if board.move_words(move) == words)


def reviewed(visit):
    return visit.position, visit.box.screen.record.moves[visit.box.record.length]


def turns(record):
    return [step for step in zip(record.positions, record.moves) if step[0].turn != CHANCE]  # noqa: B905


def is_lost_puzzle(position):
    return position.players == 1 and not winnable(position)


def is_done(visit, levels):
    return all(f"done.{visit.box.screen.game.name}.{lv.name}" in visit.stored for lv in levels)


def since_the_last_tile(visit):
    moves = [str(move) for move in visit.table.record.moves]
    return [move for move in moves[-5:] if not move.startswith("deal")][-2:]


CLAIMS.add(
    {
        "table.your_turn": lambda v: v.table.people == [v.position.turn],
        "table.turn": lambda v, name: is_turn_of(v, name, person=True),
        "table.curtain": lambda v, name: is_turn_of(v, name, person=True) and not v.page.scene,
        "table.thinking": lambda v, name: is_turn_of(v, name, person=False),
        "table.rolling": lambda v: v.position.turn == CHANCE and not v.table.real_dice,
        "table.your_dice": lambda v: v.position.turn == CHANCE and v.table.real_dice,
        "table.not_your_turn": lambda v: v.position.turn not in v.table.people,
        "table.called": lambda v: 1 in v.position.rack_sizes,
        "table.call_now": lambda v, name, call: (
            v.position.rack_sizes[seats(v, name)[0]] == 1 and v.can("call")
        ),
        "table.missed_call": lambda v, name, call: (
            f"penalty {seats(v, name)[0]}" in since_the_last_tile(v)
        ),
        "table.luck_seen": lambda v: v.table.record.chance_moves <= v.table.luck_seen,
        "table.over_already": lambda v: v.table.record.start.outcome(),
        "table.you_win": lambda v: v.table.record.moves and list(winners(v)) == v.table.people,
        "table.wins": lambda v, name, count: seats(v, name) == winners(v),
        "table.draw": lambda v: not winners(v) and v.position.players > 1,
        "table.lost": lambda v: not winners(v) and v.table.record.moves,
        "table.fatal": lambda v, number, move: (
            [winnable(p) for p in v.table.record.positions[number - 1 : number + 1]]
            == [True, False]
        ),
        "hint.best": lambda v, move: (
            not loss(v.position, named_move(v, move)) and not is_lost_puzzle(v.position)
        ),
        "hint.any": lambda v, move: named_move(v, move) and is_lost_puzzle(v.position),
        "tutor.mistake": lambda v: loss(v.position, v.box.screen.held.last_move) > 0,
        "review.move": lambda v, number, total: (
            (number - 1, total) == (len(turns(v.box.record)), len(turns(v.box.screen.record)))
        ),
        "review.played": lambda v, name, move: (
            seats(v, name) == (v.position.turn,)
            and move == game_of(v.position).board(v.position).move_words(reviewed(v)[1])
        ),
        "review.mistake": lambda v: loss(*reviewed(v)) > 0,
        "review.none": lambda v: all(
            loss(position, move) < 0.5 or position.game == "upturn"
            for position, move in turns(v.box.screen.record)
            if position.turn in v.box.screen.people
        ),
        "review.unfinished": lambda v: not v.position.outcome(),
        "review.result": lambda v, name, count: count == v.box.screen.record.result.points,
        "review.by_score": lambda v: not v.position.dice,
        "learn.enough": lambda v: is_done(
            v, v.box.screen.levels[: v.box.screen.game.course.short_path]
        ),
        "learn.finished.next": lambda v, game: is_done(v, v.box.screen.levels),
        "learn.score": lambda v, right, total: (
            right == total == sum(level.check for level in v.box.screen.levels)
        ),
        "secrets.exposed": lambda v: v.table.exposed,
    }
)

MATCH = """ 3 point match
 Game 1
 A : 0                          B : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2) 65: 24/13
      Wins 1 point
"""


def rarer_states():
    rng = Random(1)
    yield at(Solitaire.arrange("d4"))
    yield at(Solitaire.arrange("c1 d1 g5")).press("hint", "hint")
    yield at(TicTacToe.from_text("XOX/XOO/OX.")).tap("9")
    yield at(TicTacToe.from_text("XX./OO./..."), "person", "person").tap("3")
    yield at(TicTacToe()).tap("5", "1", settle=False)
    yield at(Backgammon().play("3-1")).make("8/5 6/5").make("roll").press("undo").make("13/9")
    for calls in True, False:
        visit = at(Upturn.arrange("20 40", ["41 2", "86 87 89"]), "person", 3).make("41")
        visit.press("call", settle=False) if calls else visit.run_job()
        yield visit
    yield at(Upturn.arrange("20 40", ["41 2", "86 87 89"])).press("easy").make("41")
    yield Visit("en/play/tictactoe").tap("5").press("menu", "review", "next", "next")
    shared = at(Upturn(), "person", "person").press("unveil", "menu", "share", "confirm", "close")
    yield shared
    visit = Visit("en/play/backgammon").send(do="text", data=MATCH)
    while visit.can("next"):
        yield visit.press("next")
    for game in GAMES["tictactoe"], GAMES["solitaire"]:
        for _ in range(10):
            record = Record(game.board.usual_start())
            while not record.position.outcome():
                record = record.play(rng.choice(record.position.legal_moves()))
            visit = Visit(f"en/play/{game.name}{game_link(record.upto(-1))}")
            yield visit.make(record.last_move)


def test_every_sentence_is_true():
    for states in every_state(), rarer_states():
        for visit in states:
            page = visit.page
            notes = [*(page.note.lines if page.note else ()), *page.story]
            extras = [section.lines for section in page.extras]
            CLAIMS.hear([page.headline, page.prompt, notes, extras], visit)
    CLAIMS.check()
