"""A teacher changes a line in the lessons on luck and on bots, and all that is below follows."""

from functools import cache

import pytest

from tests.lessons.running import Run


@cache
def luck(folder="en/teachers"):
    changes = {
        "LAST = 81": "LAST = 73",
        "RACK = 7": "RACK = 1",
        "GAMES = 400": "GAMES = 12",
        'row="20 32", racks=["9 36 47 62 77': 'row="20 32", racks=["9 36 41 47 66',
        "POOL, FITTING, TAKEN = 10, 3, 2": "POOL, FITTING, TAKEN = 6, 2, 3",
        "8 33 42 57 66 69 79": "8 44 42 57 63 69 79",
        "(58, 100)": "(70, 100)",
        "MARGIN = Fraction(2, 100)": "MARGIN = Fraction(5, 100)",
        "TWIN = 88": "TWIN = 66",
        "ROW_END = 20": "ROW_END = 32",
        "FROM, TO, OTHERS = 49, 66, 13": "FROM, TO, OTHERS = 32, 66, 8",
        "GIVEN = (99, 98)": 'GIVEN = (55, "joker")',
        "MANY_GAMES = 1000": "MANY_GAMES = 10",
        "BETTER = 55": "BETTER = 60",
    }
    return Run("upturn-luck", *changes.items(), folder=folder)


@pytest.mark.parametrize(
    "words",
    [
        "ends in **73**. A higher number is on 21 of the other 105 tiles. That is a share of 1/5.",
        "1 − 84/105 ≈ **20.0%**",
        "With one tile, you can follow the 73 about 20% of the time",
        "Each player has 12 games",
        "more than 29 percentage points",
        "| Farthest | 36, 41, 47 and 66 | 2 | 10 |",
        "these games cannot test our explanation",
        "Closing from 32 to 66 lays 2.50 tiles",
        "From 32, the 66 gains you 5.0 tiles",
        "We compare 55 and joker",
        "A 60% player needs about **200** games",
    ],
)
def test_the_luck_lessons_words_follow(words):
    assert words in luck().words


def test_the_german_words_follow_too():
    assert "Mit einem Stein kannst du an die 73 zu etwa 20 % anlegen" in luck("de").words
    assert "Schließen von 32 bis 66 legt im Mittel 2,50 Steine" in luck("de").words
    assert luck("de").accepted("hardest-to-explain", "70 von 100")


@pytest.mark.parametrize(
    ("id", "now", "before"),
    [
        ("small-pool", "4/5", "8/15"),
        ("longest-closing", "8", "10"),
        ("hardest-to-explain", "70 of 100", "228 of 400"),
        ("narrow-funnel", "400", "2500"),
        ("expected-run", "3", "5/2"),
    ],
)
def test_the_luck_lessons_answers_follow(id, now, before):
    assert luck().accepted(id, now, before) == [now]


@pytest.mark.parametrize(("wins", "place"), [(60, 0), (61, 1), (40, 0), (39, -1)])
def test_the_funnels_title_follows_its_edge(wins, place):
    names, won = luck().names, [True] * wins + [False] * (100 - wins)
    assert names["place"](won) == place
    assert luck().figure(names["draw_funnel"], won={"A": won}, games=100).endswith(": A") == bool(
        place
    )


def test_as_it_stands_the_luck_lesson_tells_its_story():
    run = Run("upturn-luck", until="finding = ")
    assert [run.names["place"](wins) for wins in run.names["won"].values()] == [-1, 0, 1]
    assert "Nearest was **wasting its twins**" in run.words


@cache
def bots():
    win, block = '"Win": win', '"Block": block'
    changes = {
        f"RULES = {{{win}, {block}, ": (
            'def top(view, move):\n    "Stay on top."\n    return move < 4\n\n\n'
            f'RULES = {{"Top": top, {win}, '
        ),
        "GAMES = 1000": "GAMES = 200",
        f"STACK = {{{win}, {block}, ": f"STACK = {{{win}, ",
        "PER_PAIR = 50": "PER_PAIR = 4",
        "XX./..O/..O": "XX./.OO/...",
        "WINS, DRAWS, LOSSES = 110, 60, 30": "WINS, DRAWS, LOSSES = 5, 2, 3",
        "SO_FAR, WIDE, NARROW = 100, 8, 2": "SO_FAR, WIDE, NARROW = 100, 9, 3",
        "CLASS = 24": "CLASS = 5",
        "RUNS = 40": "RUNS = 3",
        "games=200,": "games=2,",
    }
    return Run("write-a-bot", *changes.items())


@pytest.mark.parametrize(
    "words",
    [
        "- **Top:** Stay on top.",
        "In these games, **Win** did best",
        "Now we stack sieves: **Win → Centre**",
        "of 200 games",
        "**Top:** Stay on top. > - **Win:** Complete a line. > - **Centre:**",
        "3 times with the rule Win",
        "of 3 intervals",
        "The sieves Top → Win → Centre → Corner score",
        "usual trouble: **It forgets to block**",
    ],
)
def test_the_bot_lessons_words_follow(words):
    assert words in bots().words and "defending" not in bots().words


@pytest.mark.parametrize(
    ("id", "now", "before"),
    [
        ("order-matters", "3", "5"),
        ("score", "60%", "70%"),
        ("shorter-bars", "900", "1600"),
        ("tournament-games", "40", "13800"),
    ],
)
def test_the_bot_lessons_answers_follow(id, now, before):
    assert bots().accepted(id, now, before) == [now]


@pytest.mark.parametrize("lesson", [luck, bots])
def test_the_pupils_copy_follows_too(lesson):
    assert not lesson().unlike_the_pupils_copy()


def test_a_class_shares_the_tournament_of_each_bot():
    names = bots().names
    workshop, key = names["workshop"], names["entry"]._slot_key
    without_rules = key()
    workshop.handle({"do": "add", "game": 0, "rule": "centre"})
    *_, (_, results) = names["with_my_bot"]()
    workshop.handle({"do": "game", "game": 1})
    assert key() != without_rules
    assert len(results["★ Your bot"]) == names["PER_PAIR"] * len(names["ENTRANTS"])
    for name, points in names["ranking"].items():  # The others keep their games.
        assert results[name][: len(points)] == points
    workshop.handle({"do": "remove", "game": 0, "rule": "centre"})
    assert key() == without_rules


def test_a_bot_without_losses_has_no_cause_of_them():
    run = Run("write-a-bot", ("GAMES = 1000", "GAMES = 4"), folder="de", until="cause.reveal")
    assert "verliert 0 von 4" in run.words and run.words.count("keine Niederlage") == 2


@pytest.mark.parametrize(("high", "words"), [(0.59, "Clearly ahead: A"), (0.61, "No clear")])
def test_a_leader_is_clear_only_beyond_every_other_interval(high, words):
    rows = {"B": (0.5, 0.45, 0.55), "A": (0.7, 0.6, 0.8), "C": (0.4, 0.2, high)}
    assert bots().names["finding"](rows).startswith(words)


def test_the_worksheet_and_the_challenge_have_the_answers_that_are_printed():
    names = bots().names
    sieve, two = names["sieve"], names["two"]
    rules = [names[rule] for rule in ("win", "block", "centre", "corner")]
    chosen = [sieve(position, position.legal_moves(), rules) for position in [*names["hand"], two]]
    assert chosen == [[3], [7], [5], [1, 3, 7, 9], [3, 7]]
    assert sieve(two, two.legal_moves(), [names["no_forks"]]) == [2, 4, 6, 8]
    assert not names["is_beatable"] and names["can_lose"](two, tuple(rules), 1)
