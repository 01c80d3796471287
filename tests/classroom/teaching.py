"""A small class for tests."""

from dataclasses import asdict

from boxgames_core import cards
from boxgames_core.cards.card import scrambled
from boxgames_core.classroom import lesson, seats
from boxgames_core.classroom.deck import Block, Deck, Step
from boxgames_core.classroom.school import School
from boxgames_core.classroom.store import Store

KEY = "the teacher's key"
ROLLS = [[a, b] for a in range(1, 7) for b in range(1, 7)]

GUESS = cards.Guess(id="guess", language="en", question="Which?", choices=["Take", "Drop"])
VERDICT = GUESS.verdict(0, "Taking is worth more.")
EXERCISE = cards.Exercise(
    id="sum", language="en", number=1, question="6 times 7?", secret=scrambled([[42], "Sevens."])
)
NOTE = cards.Note(id="why", language="en", question="Why?")
BET = cards.Bet(
    id="bet",
    language="en",
    wager={
        "question": "Take or drop?",
        "choices": ["Take", "Drop"],
        "rolls": ROLLS,
        "points": [[2 if 1 in roll else -2 for roll in ROLLS], [-1] * 36],
    },
)


def step(card):
    title = "" if card.kind == "verdict" else getattr(card, "question", card.id)
    return Step(f"at-{card.id}", "A section", (Block(card.id, "card", card.data(), title),))


def deck(*shown):
    """Without cards, the steps from 1 are: guess, bet, verdict, exercise, note."""
    return Deck("A lesson", tuple(map(step, shown or (GUESS, BET, VERDICT, EXERCISE, NOTE)))).data()


def sent(card):
    return asdict(step(card))


def open_class(folder, *names, **options):
    """The school, and its class with pupils numbered from 1. Pupil 1's secret is "tablet 1"."""
    school = School(Store(folder), **options)
    room = school.create(KEY, "en", "a-lesson")
    lesson.set_deck(room, deck())
    for number, name in enumerate(names, 1):
        seats.join(room, f"tablet {number}", name)
    return school, room


def choose(card, index):
    labels = getattr(card, "choices", None) or card.wager["choices"]
    return {"do": "choose", "choice": index, "text": labels[index], "language": card.language}


def check(text):
    return {"do": "check", "fields": {"answer": text}}


def write(text):
    return {"do": "type", "fields": {"note": text}}
