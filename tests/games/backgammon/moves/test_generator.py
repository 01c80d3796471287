from hashlib import sha1
from random import Random

from boxgames_core import Backgammon
from boxgames_core.games.backgammon.moves import generator
from boxgames_core.games.backgammon.moves.checkers import Turn
from boxgames_core.games.backgammon.moves.picking import make_a_play


def scattered(rng):
    """Any board at all: often nearly home, on the bar, or among lone opponents."""
    me, opp = [0] * 25, [0] * 25
    places = rng.sample(range(rng.choice([6, 8, 12, 25])), rng.randint(1, 5))
    for _ in range(rng.choice([1, 2, 4, 15])):
        me[rng.choice(places)] += 1
    if sum(me) < 14 and rng.random() < 0.2:
        me[24] += rng.randint(1, 2)
    free = [place for place in range(24) if not me[23 - place]]
    for place in rng.sample(free, 7):
        opp[place] = rng.randint(1, 2)
    return tuple(me), tuple(opp), (rng.randint(1, 6), rng.randint(1, 6))


def test_it_finds_what_the_readable_rules_find_and_nothing_twice():
    rng = Random(1)
    for _ in range(1200):
        roll = scattered(rng)
        readable = {turn.result for turn in Turn.begin(*roll).legal_endings()}
        assert sorted(generator.results(*roll)) == sorted(readable), roll


def test_picking_counts_the_same_plays_and_makes_each():
    rng = Random(3)
    for _ in range(4000):
        me, opp, dice = scattered(rng)
        results, totals = generator.results(me, opp, dice), []
        for index, result in enumerate(results):
            sides = bytearray(me), bytearray(opp)

            def pick(total, index=index, totals=totals):
                totals.append(total)
                return index

            make_a_play(*sides, max(dice), min(dice), pick)
            assert tuple(map(tuple, sides)) == result, (me, opp, dice)
        assert totals == [len(results)] * len(results)


def test_every_play_reads_back_from_its_notation():
    rng = Random(2)
    for _ in range(500):
        position = Backgammon.arrange(*scattered(rng))
        for move in position.legal_moves():
            assert position.play(str(move)) == position.play(move)


def test_every_reference_row(reference):
    for row in reference("backgammon/legal_plays.jsonl"):
        moves = Backgammon.arrange(row["me"], row["opp"], row["dice"]).legal_moves()
        if not row["n"]:
            assert list(map(str, moves)) == ["no move"]
            continue
        lines = ["|".join(",".join(map(str, side)) for side in move.result) for move in moves]
        digest = sha1("\n".join(sorted(lines)).encode()).hexdigest()[:12]
        assert (len(moves), digest) == (row["n"], row["sha1"]), row
