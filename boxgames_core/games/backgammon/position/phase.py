"""How far a turn has come, and so which kind of move is due."""

from enum import Enum, auto


class Phase(Enum):
    OPENING = auto()  # each player rolls one die
    MAY_DOUBLE = auto()  # the player on roll chooses: roll or double
    DOUBLED = auto()  # the other answers: take or drop
    ROLLING = auto()
    MOVING = auto()
    BORNE_OFF = auto()
    DROPPED = auto()
