"""Whatever happens in a class, and in whichever order, its file holds all of it."""

from contextlib import suppress
from random import Random

import pytest

from boxgames_core.classroom import lesson, pacing, seats
from boxgames_core.classroom.answering import answer
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.results import results
from boxgames_core.classroom.school import School
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import Refused
from tests.classroom.teaching import BET, EXERCISE, GUESS, NOTE, choose, deck, open_class, sent


def command(rng, pupil):
    return rng.choice(
        [
            *[{"do": "step", "to": rng.randint(-1, 7)}] * 4,
            {"do": "own", "limit": rng.choice([None, -1, 2, 9])},
            {"do": rng.choice(["follow", "homework"])},
            {"do": rng.choice(["pause", "lock", "names"]), "on": rng.random() < 0.3},
            {"do": rng.choice(["remove", "rename"]), "pupil": pupil, "name": "Kim"},
        ]
    )


def all_of(room):
    return room.plan, room.pupils, room.work, room.steps, [results(room, t) for t in room.tasks]


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_finds_every_bet_that_was_taken_and_no_other(tmp_path, seed):
    rng, (school, room), taken = Random(seed), open_class(tmp_path, "Mia"), {}
    for turn in range(400):
        who, luck = rng.choice([*room.pupils] or [0]), rng.random()
        with suppress(Refused):
            if luck < 0.1 or not who:
                seats.join(room, f"tablet {turn}", "Mia")
            elif luck < 0.35:
                lead(room, command(rng, who))
            elif luck < 0.45:
                pacing.go(room, who, rng.randint(-1, 9))
            elif luck < 0.48:
                lesson.set_deck(room, deck(*rng.sample([GUESS, BET, EXERCISE], rng.randint(2, 3))))
            elif luck < 0.5:
                lesson.send(room, sent(NOTE) | {"id": f"sent-{turn % 2}"})
            elif luck < 0.55:
                before = all_of(room)
                school.store.close()
                school = School(Store(tmp_path))
                room = school.find(room.plan.code)
                assert all_of(room) == before
            else:
                events = taken.get(who, []) + [choose(BET, rng.randrange(2))] * rng.randrange(3)
                answer(room, who, "bet", events)
                taken[who] = events
        assert all(0 <= pacing.step_of(room, n) <= pacing.last_open(room) for n in room.pupils)
        assert pacing.last_open(room) < len(room.steps) > room.plan.step
    [bet] = (task for task in room.tasks if task.id == "bet")
    played = [(row["pupil"], row["choice"]) for row in results(room, bet)]
    assert played and played == [(n, e["text"]) for n in room.pupils for e in taken.get(n, [])]
