"""Every sentence of Upturn's board and coach, in seeded games. The referee has its own test."""

from collections import Counter
from random import Random

from boxgames_core import CHANCE, Upturn
from boxgames_core.core.advice import FAIR
from boxgames_core.games.upturn.advice import COACH
from boxgames_core.games.upturn.board import BOARD
from boxgames_core.games.upturn.words import captions
from boxgames_core.scene.board import Look
from tests.claims import listening
from tests.claims.claims import Claims
from tests.claims.listening import Said

TURNING, SKIPPING = ("up", "down", "updown", "joker"), ("skip", "doubleskip")
ACTIONS = (*TURNING, *SKIPPING)

CLAIMS = Claims("upturn", "upturn-advice")
CLAIMS.labels("up.tile.*", "up.invalid.*", "up.fox", "up.owl", "up.frog", "up.bear", "up.both")
CLAIMS.labels("up.nothing", "up.call.label", "up.option.*", "up.board*", "up.spot.*", "up.button.*")
CLAIMS.labels("up.move.*", "up.the.*", "up.sign.close*", "up.sign.gifts", "up.sign.start")
CLAIMS.labels("up.referee.*", "up.way.*", "up.call.too_early")


def named(tile):
    """A tile, from what a sentence calls it."""
    while hasattr(tile, "key"):
        tile = tile.values.get("tile", tile.key.rpartition(".")[2])
    return tile


def rack(said, position=None):
    return (position or said.position).racks[said.position.mover]


def numbers(tiles):
    return [tile for tile in tiles if isinstance(tile, int)]


def is_twin(tile):
    return isinstance(tile, int) and tile % 11 == 0


def offered(position, *kinds):
    return [move for move in position.legal_moves() if move.kind in kinds]


def beyond(tiles, position, direction=None):
    direction = direction or position.direction
    return [number for number in numbers(tiles) if (number - position.last_number) * direction > 0]


def room(said, direction):
    return beyond(said.position.numbers, said.position, direction)


def other_sizes(position):
    return [len(tiles) for seat, tiles in enumerate(position.racks) if seat != position.mover]


def lines(position, seat):
    """Each way in which a seat can go on laying before anybody else has a turn."""
    for move in offered(position, "lay", "close") if position.turn == seat else ():
        after = position.play(move)
        yield move, after
        if move.tiles[-1] in ACTIONS and not after.outcome():
            yield from lines(after, seat)


def can_win(position, seat):
    return not position.racks[seat] or any(not p.racks[seat] for _, p in lines(position, seat))


def can_close(position, seat, twin, count):
    runs = (move.tiles for move, _ in lines(position, seat) if move.kind == "close")
    return (twin, count) in {(run[-1], len(run)) for run in runs}


def skipped(said):
    before, seats = said.position, []
    seat = (before.mover + before.order) % before.players
    while seat != said.after.mover:
        seats.append(seat)
        seat = (seat + before.order) % before.players
    return seats


def hidden_and_fitting(said):
    position = said.position
    others = [tile for tiles in position.racks if tiles is not rack(said) for tile in tiles]
    hidden = numbers([*position.pool, *others])
    return len(hidden), len(beyond(hidden, said.after))


def room_is(test):
    def is_true(said, last, count=0, hidden=None):
        all_hidden, fitting = hidden_and_fitting(said)
        figures = (last, count) == (said.after.last_number, fitting)
        return figures and hidden in (None, all_hidden) and test(fitting, all_hidden)

    return is_true


def misfit(direction, test):
    def is_true(said, tile, last):
        position = said.position
        facts = (last, direction) == (position.last_number, position.direction)
        return facts and (tile - last) * direction < 0 and test(said, room(said, direction))

    return is_true


def may_draw(said, fitting):
    return fitting and offered(said.position, "draw")


def may_end(said, fitting):
    return fitting and offered(said.position, "keep")


def after_a_joker(said, fitting=True):
    return may_end(said, fitting) and said.position.row[-1] == "joker"


def lays(*tiles):
    return lambda said: said.move.kind == "lay" and said.move.tiles[0] in tiles


def chosen(said):
    return str(said.board.chosen)


def does(test):
    return lambda said: test(Said(said.position, chosen(said)))


def turns(said):
    return said.after.direction == -said.position.direction


def kept(said):
    return not said.move.tiles and offered(said.position, "lay")


def closing(said, tile):
    return said.position.read_move(f"close {tile}").tiles


def gifts_after(position, move):
    return position.play(move).gifts


def refilled(said):
    return not said.position.pool or len(said.after.pool) > len(said.position.pool)


CLAIMS.add(
    {
        "up.follow.refusal.up": misfit(1, may_draw),
        "up.follow.refusal.down": misfit(-1, may_draw),
        "up.follow.refusal.joker_up": misfit(1, after_a_joker),
        "up.follow.refusal.joker_down": misfit(-1, after_a_joker),
        "up.follow.refusal.drawn_up": misfit(1, may_end),
        "up.follow.refusal.drawn_down": misfit(-1, may_end),
        "up.follow.refusal.end_up": misfit(1, lambda s, fitting: not fitting),
        "up.follow.refusal.end_down": misfit(-1, lambda s, fitting: not fitting),
        "up.open.refusal": lambda s, tile: named(tile) in ACTIONS and not s.position.direction,
        "up.turn_round.refusal.up": lambda s: s.position.direction == 1 and s.spots == ("up",),
        "up.turn_round.refusal.down": lambda s: s.position.direction == -1 and s.spots == ("down",),
        "up.joker_tile.refusal": lambda s, tile: named(tile) in ACTIONS and after_a_joker(s),
        "up.joker_tile.refusal.draw": after_a_joker,
        "up.last_number.refusal": lambda s, tile: (
            rack(s) == (named(tile),) and not numbers(rack(s)) and offered(s.position, "draw")
        ),
        "up.draw.refusal.first": lambda s: offered(s.position, "draw"),
        "up.draw.refusal.again": lambda s: s.position.phase == "drawn",
        "up.empty_pool.refusal": lambda s: (
            not (s.position.pool or s.position.closed or s.position.row[1:])
        ),
        "up.twin.refusal": lambda s, tile: not is_twin(named(tile)),
        "up.twin.refusal.all": lambda s, tile, last: s.move.tiles != closing(s, tile),
        "up.gifts.refusal": lambda s: s.position.gifts,
        "up.deal.refusal": lambda s, tile: named(tile) in ACTIONS and s.position.phase == "start",
        "up.start_tile.refusal": lambda s, tile: is_twin(tile) and s.position.phase == "start",
        "up.call.refusal": lambda s: (
            int(s.move[-1]) not in BOARD.call.due(s.position) or s.position.gifts
        ),
        "up.call_window.refusal": lambda s: int(s.move[-1]) == s.position.turn,
        "game.not_now.refusal.up_gifts": lambda s, count: count == s.position.gifts > 0,
        "game.not_now.refusal.up_no_gifts": lambda s: not s.position.gifts,
        "game.no_piece.refusal.up_rack": lambda s, tile: named(tile) not in rack(s),
        "game.no_piece.refusal.up_pool": lambda s, tile: named(tile) not in s.position.pool,
        "game.no_piece.refusal.up_row": lambda s: s.board.chosen is None,
        "up.sign.up": lambda s: s.position.direction == 1,
        "up.sign.down": lambda s: s.position.direction == -1,
        "up.sign.open": lambda s: len(s.position.row) == 1,
        "up.sign.either": lambda s: not s.position.direction and room(s, 1) and room(s, -1),
        "up.sign.any": lambda s: not s.position.direction,
        "up.sign.none": lambda s: not room(s, s.position.direction),
        "up.prompt.open": lambda s, last: not s.position.direction and room(s, 1) and room(s, -1),
        "up.prompt.open_any": lambda s: len(offered(s.position, "lay")) == len(numbers(rack(s))),
        "up.prompt.turn": lambda s, number: offered(s.position, "draw"),
        "up.prompt.no_number": lambda s, last: (
            not room(s, s.position.direction) and offered(s.position, "lay")
        ),
        "up.prompt.draw": lambda s: s.position.legal_moves() == tuple(offered(s.position, "draw")),
        "up.prompt.lone_action": lambda s: len(rack(s)) == 1 and not numbers(rack(s)),
        "up.prompt.drew": lambda s, tile: named(tile) == s.move.tiles[0],
        "up.prompt.drawn": lambda s: offered(s.position, "lay") and offered(s.position, "keep"),
        "up.prompt.keep": lambda s: s.position.legal_moves() == tuple(offered(s.position, "keep")),
        "up.prompt.extra": lambda s, number: after_a_joker(s, offered(s.position, "lay")),
        "up.prompt.gifts": lambda s, count: count == s.position.gifts,
        "up.prompt.turns_left": lambda s, count: s.position._turns + count == 1000,
        "up.prompt.chosen": lambda s, tile: s.position.play(chosen(s)).row[-1] == tile,
        "up.prompt.action": lambda s: s.position.play(chosen(s)).row[-1] in ACTIONS,
        "up.prompt.twin": lambda s, tile, tiles, count: (
            tiles == closing(s, tile) and count == gifts_after(s.position, f"close {tile}")
        ),
        "up.prompt.twin_wins": lambda s, tile, tiles: not rack(s, s.position.play(f"close {tile}")),
        "up.does.up": does(lambda s: s.after.direction == 1),
        "up.does.down": does(lambda s: s.after.direction == -1),
        "up.does.updown": does(turns),
        "up.does.skip": does(lambda s: len(skipped(s)) == 1),
        "up.does.doubleskip": does(lambda s: len(skipped(s)) == min(2, s.position.players - 1)),
        "up.does.joker": does(lambda s: turns(s) and s.after.turn == s.position.turn),
        "up.said.closed": lambda s, name, tiles: s.after.row == s.position.row + tiles,
        "up.said.kept": lambda s, name: s.move.kind == "keep" and name == s.position.turn,
        "up.said.kept_drawn": lambda s, name: s.position.phase == "drawn" and not s.move.tiles,
        "up.said.gave": lambda s, name, other: (name, other) == (s.position.turn, s.move.seat),
        "up.said.penalty": lambda s, name: s.after._owed == (name,) * 3,
        "up.said.drew": lambda s, name: s.after._owed == (name,),
        "up.said.refill": refilled,
        "up.said.start": lambda s, tile, name: (s.after.row, s.after.turn) == ((tile,), name),
        "up.said.up": lambda s: s.after.direction == 1 != s.position.direction,
        "up.said.down": lambda s: s.after.direction == -1 != s.position.direction,
        "up.said.skipped": lambda s, names, count: names == skipped(s),
        "up.ending.win": lambda s: () in s.position.racks,
        "up.ending.turns": lambda s: s.position._turns == 1000,
        "up.ending.passed": lambda s: not s.position.pool and all(s.position.racks),
    }
)


@CLAIMS.true_when("up.prompt.higher", "up.sign.higher")
def _(said, last):
    return (said.position.direction, said.position.last_number) == (1, last) and room(said, 1)


@CLAIMS.true_when("up.prompt.lower", "up.sign.lower")
def _(said, last):
    return (said.position.direction, said.position.last_number) == (-1, last) and room(said, -1)


@CLAIMS.true_when("up.said.laid", "up.said.laid_drawn")
def _(said, name, tile):
    return (name, named(tile)) == (said.position.turn, said.after.row[-1])


REASONS = {
    "wins": lambda s, count: not rack(s, s.after) and count == len(rack(s)),
    "wins_soon": lambda s: rack(s, s.after) and can_win(s.after, s.position.turn),
    "misses_win": lambda s: (
        can_win(s.position, s.position.turn) and not can_win(s.after, s.position.turn)
    ),
    "misses_run": lambda s, twin, count: can_close(s.position, s.position.turn, twin, count),
    "gift_only": lambda s: s.position.players == 2,
    "gift_leader": lambda s, count: (
        count == len(s.position.racks[s.move.seat]) == min(other_sizes(s.position))
    ),
    "gift_other": lambda s, count: (
        len(s.position.racks[s.move.seat]) > count == min(other_sizes(s.position))
    ),
    "closes": lambda s, count: count == s.after.gifts == len(rack(s)) - len(rack(s, s.after)),
    "joker": lambda s: turns(s) and s.after.turn == s.position.turn,
    "again": lambda s: s.move.tiles and s.after.turn == s.position.turn,
    "then_close": lambda s, twin, count: can_close(s.after, s.position.turn, twin, count),
    "skips": lambda s, count: count == len(skipped(s)) > 0,
    "turns": lambda s, tile: turns(s) and (named(tile),) == s.move.tiles,
    "must_draw": lambda s: s.move.kind == "draw" and not kept(s),
    "must_keep": lambda s: s.move.kind == "keep" and not kept(s),
    "draw_wise": lambda s: s.move.kind == "draw" and kept(s) and s.is_best,
    "draw_needless": lambda s: s.move.kind == "draw" and kept(s) and not s.is_best,
    "keep_wise": lambda s: kept(s) and s.is_best,
    "keep_needless": lambda s: kept(s) and not s.is_best,
    "keep_extra": lambda s: kept(s) and after_a_joker(s),
    "collect": lambda s: (
        kept(s) and s.is_best and any(map(is_twin, rack(s))) and len(numbers(rack(s))) > 1
    ),
    "room_none": room_is(lambda fitting, hidden: not fitting),
    "room_little": room_is(lambda fitting, hidden: 0 < fitting < hidden / 2),
    "room_much": room_is(lambda fitting, hidden: fitting > hidden / 4),
    "last_tile": lambda s: len(s.after.racks[s.after.turn]) == 1 and hidden_and_fitting(s)[1],
    "no_number": lambda s: rack(s, s.after) and not numbers(rack(s, s.after)),
    "spends_twin": lambda s, twin: is_twin(twin) and twin in s.move.tiles,
    "saves_twin": lambda s, twin: is_twin(twin) and twin in rack(s, s.after),
    "saves_number": lambda s, number: numbers(rack(s, s.after)) == [number],
    "middle": lambda s: s.is_best and lays(*range(30, 71))(s),
    "one_fewer": lambda s: s.is_best and len(s.move.tiles) == 1,
}
NUDGES = {
    "win": lambda s: can_win(s.position, s.position.turn),
    "give": lambda s: len(s.position.racks[s.move.seat]) == min(other_sizes(s.position)),
    "close": lambda s: s.move.kind == "close",
    "stuck": lambda s: not offered(s.position, "lay"),
    "wait": kept,
    "number": lays(*range(100)),
    "joker": lambda s: lays("joker")(s) and offered(s.after, "lay"),
    "turn": turns,
    "skip": lays(*SKIPPING),
}
CLAIMS.add({f"up.reason.{key}": test for key, test in REASONS.items()})
CLAIMS.add({f"up.nudge.{key}": test for key, test in NUDGES.items()})


def attempts(position, rng):
    tile = rng.choice(position.racks[position.mover] or ACTIONS)
    tries = [str(tile), f"close {tile}", "draw", "keep", f"give {position.mover}", "1"]
    tries += [f"penalty {rng.randrange(position.players)}", f"deal {rng.choice([1, 11, 'up'])}"]
    runs = offered(position, "close")
    return [*tries, *(run._replace(tiles=run.tiles[1:]) for run in runs if run.tiles[1:])]


def hear_the_rest(position, before):
    """What the generic listeners do not reach: the sign, a drawn tile and a penalty."""
    view, seats = position.view(position.mover), range(position.players)
    CLAIMS.hear([captions.heading(view.direction), captions.may_follow(view)], Said(position))
    if position.phase == "drawn" and before._owed == (position.mover,):
        [tile] = Counter(view.rack) - Counter(before.racks[view.seat])
        look = Look(last=(before.view(view.seat), None))
        CLAIMS.hear(BOARD(view).prompt(look), Said(position, before.read_move(f"deal {tile}")))
    for seat in BOARD.call.due(position):
        if penalty := BOARD.call.penalty(position, position.legal_moves()[0], seat):
            said = Said(position, penalty)
            CLAIMS.hear(captions.narrate(view, penalty, said.after.view(0), seats), said)


def test_every_sentence_is_true():
    rng = Random(1)

    def choose(position):
        return COACH.choose(position.view(position.turn), FAIR, rng)

    def stalling(position):
        return position.legal_moves()[-1]

    small, late = range(1, 51), Upturn.arrange("20 40", ["7 41", "43 44"])._with(_turns=999)
    games = [(Upturn(players), choose) for players in (2, 3, 4) * 12]
    games += [(Upturn(players, numbers=small, row_goes_on=True), choose) for players in (2, 3) * 4]
    games += [(Upturn(2, numbers=small), stalling), (late, stalling)]
    games += [(Upturn.arrange("1", ["7 41 up", "43 44"]), choose)]
    for start, chooser in games:
        before = start
        for position in listening.a_game(start, rng, chooser):
            listening.hear_the_story(CLAIMS, position, rng)
            listening.hear_refusals(CLAIMS, position, attempts(position, rng))
            if position.turn != CHANCE and not position.outcome():
                listening.hear_the_coach(CLAIMS, position, rng)
                listening.hear_the_board(CLAIMS, position, rng, touches=4)
                hear_the_rest(position, before)
            before = position
    CLAIMS.check()


def test_middle_numbers_do_fit_less_often():
    rng, fits = Random(1), Counter()
    for _ in range(60):
        for position in listening.a_game(
            Upturn(), rng, lambda p: COACH.choose(p.view(p.turn), FAIR, rng)
        ):
            fits.update(beyond((3, 50, 97), position))
    assert fits[50] < min(fits[3], fits[97])
