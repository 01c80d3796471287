"""Positions as text: GNU Backgammon's `positionID:matchID`, and eXtreme Gammon's XGID.

What a GNU ID cannot say follows it, each word after a colon: `opening` before the first roll,
`nocube`, `gammons`, and `rolling` for a player who could have doubled and has chosen to roll.
An XGID counts gammons. A caption, a diagram or an analysis around either ID is skipped.
GNU's player 0 is our player 0, White. moves/reading.py reads moves.
"""

import re
from base64 import b64decode, b64encode
from typing import NamedTuple, Self

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    BLACK,
    POINTS,
    SETUP,
    WHITE,
    Checkers,
    count,
    opposite,
)
from boxgames_core.games.backgammon.moves.kinds import Dice
from boxgames_core.games.backgammon.position import checks
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.text import Text

NOT_BEGUN, PLAYING, OVER, RESIGNED, DROPPED = range(5)
CENTRED = 3

_GNU = re.compile(
    r"(?:(?:gnubg ?id|(?:gnu backgammon )?position ?id)[ :=]*)?([a-z0-9+/]{14})=*"
    r"(?:[ :]+(?:match ?id[ :=]*)?([a-z0-9+/]{12}))?((?:[ :]+(?:opening|nocube|gammons|rolling))*)",
    re.IGNORECASE | re.ASCII,
)
_GNU_IN_TEXT = re.compile(
    r"(?<![\w+/])[a-z0-9+/]{14}(?: ?: ?| match ?id[ :=]*)[a-z0-9+/]{12}"
    r"(?::(?:opening|nocube|gammons|rolling))*(?!:?[\w+/])",
    re.IGNORECASE | re.ASCII,
)
_XGID = re.compile(
    r"(?:xgid[=:]?|(?<![-\w]))([-a-p]{26}):(\d\d?):(-1|0|1):(-?1):(00|[1-6]{2}|d)"
    r":\d{1,5}:\d{1,5}:\d:(\d{1,5})(?::\d\d?)?(?!:?\w)",
    re.IGNORECASE | re.ASCII,
)
_JOINED_DASHES = ({ord("—"): "-"}, {ord("—"): "--"}, {ord("–"): "--", ord("—"): "---"})
"""What tablets and blogs make of the hyphens in an XGID, undone."""
_WIDTHS = (4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 30, 1)


class Description(NamedTuple):
    """What a text says of a position. Whether a game can be in that phase is up to the rules."""

    checkers: tuple[Checkers, Checkers]
    on_roll: int
    phase: Phase | None
    """None where it follows from the rest."""
    dice: Dice | None
    stake: int
    owner: int | None
    cube: bool
    gammons: bool
    declined_to_double: bool


class _State(NamedTuple):
    """All but the checkers: the fields of a match ID, in order. _WIDTHS has their bits."""

    doubles: int = 0
    owner: int = CENTRED
    on_roll: int = WHITE
    crawford: int = 0
    progress: int = PLAYING
    turn: int = WHITE
    doubled: int = 0
    resigning: int = 0
    first_die: int = 0
    second_die: int = 0
    match_length: int = 0
    scores: int = 0
    no_jacoby: int = 1

    @classmethod
    def decode(cls, match_id: str) -> Self:
        bits, fields = int.from_bytes(b64decode(match_id), "little"), []
        for width in _WIDTHS:
            bits, field = divmod(bits, 2**width)
            fields.append(field)
        return cls(*fields)

    def encode(self) -> str:
        bits = sum(field << sum(_WIDTHS[:index]) for index, field in enumerate(self))
        return b64encode(bits.to_bytes(9, "little")).decode()


class _Parts(NamedTuple):
    me: Checkers
    opp: Checkers
    state: _State
    suffix: tuple[str, ...] = ()


def read(text: str) -> Description:
    me, opp, state, suffix = _parts(text)
    me, opp = checks.both_sides(me, opp)
    stake, owner = checks.cube(2**state.doubles, None if state.owner == CENTRED else state.owner)
    untouched = (me, opp, stake, owner, state.first_die) == (SETUP, SETUP, 1, None, 0)
    if "opening" in suffix and not untouched:
        raise InvalidText("bg.invalid.opening")
    opening = untouched and ("opening" in suffix or state.progress == NOT_BEGUN)
    faces = state.first_die, state.second_die
    return Description(
        checkers=(me, opp) if state.on_roll == WHITE else (opp, me),
        on_roll=state.on_roll,
        phase=Phase.OPENING if opening else _answer_phase(state),
        dice=checks.dice(faces if any(faces) and not opening else None),
        stake=stake,
        owner=owner,
        cube="nocube" not in suffix,
        gammons="gammons" in suffix,
        declined_to_double="rolling" in suffix,
    )


def _answer_phase(state: _State) -> Phase | None:
    if state.progress == DROPPED:
        return Phase.DROPPED
    return Phase.DOUBLED if state.doubled else None


def remarks(text: str) -> list[Text]:
    """What to tell someone who opens this position."""
    return [Text("bg.remark.score")] if _parts(text).state.match_length else []


def holds_id(text: str) -> bool:
    return bool(_XGID.search(text) or _GNU_IN_TEXT.search(text))


def as_pasted(text: str) -> str:
    """GNU Backgammon always counts gammons. An ID with one of our words says for itself."""
    found = _GNU.fullmatch(_bare_id(text))
    return f"{found[0]}:gammons" if found and not found[3] else text


def _bare_id(text: str) -> str:
    """The one ID in a text. Where both kinds are given, the XGID."""
    plain = tidy(text)
    if _XGID.fullmatch(plain.replace(" ", "")):
        return plain.replace(" ", "")
    spellings = (" ".join(map(tidy, text.translate(dashes).split())) for dashes in _JOINED_DASHES)
    xgids = (match for spelling in spellings for match in _XGID.finditer(spelling))
    found = {match[0][match.start(1) - match.start() :] for match in xgids}
    if not found and "xgid" in plain.lower():
        raise InvalidText("bg.invalid.xgid")
    found = found or set(_GNU_IN_TEXT.findall(plain))
    if len(found) > 1:
        raise InvalidText("bg.invalid.several", number=len(found))
    return found.pop() if found and not _GNU.fullmatch(plain) else plain


def _parts(text: str) -> _Parts:
    text = _bare_id(text)
    if found := _GNU.fullmatch(text):
        state = _State.decode(found[2]) if found[2] else _State()
        if state.progress <= DROPPED:
            suffix = tuple(found[3].lower().replace(":", " ").split())
            return _Parts(*_read_position_id(found[1]), state, suffix)
    elif found := _XGID.fullmatch(text):
        return _read_xgid(*found.groups())
    raise InvalidText("bg.invalid.position", text=excerpt(text))


def _read_position_id(position_id: str) -> tuple[Checkers, Checkers]:
    """Each place is a 1 for every checker and then a 0. The player on roll comes second."""
    bits = f"{int.from_bytes(b64decode(position_id + '=='), 'little'):080b}"[::-1]
    counts = [len(ones) for ones in bits.split("0")] + [0] * 2 * BAR
    if any(counts[2 * BAR :]):
        raise InvalidText("bg.invalid.position", text=position_id)
    return tuple(counts[BAR : 2 * BAR]), tuple(counts[:BAR])


def write(position: Description) -> str:
    me, opp = position.checkers[position.on_roll], position.checkers[1 - position.on_roll]
    bits = "".join("1" * number + "0" for number in opp + me)
    position_id = b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")
    suffix = {
        "opening": position.phase is Phase.OPENING,  # GNU shows no board for a game not begun
        "nocube": not position.cube,
        "gammons": position.gammons,
        "rolling": position.declined_to_double,
    }
    words = [word for word, needed in suffix.items() if needed]
    return ":".join([position_id, _state_of(position).encode(), *words])


def _state_of(position: Description) -> _State:
    progress: dict[Phase | None, int] = {Phase.BORNE_OFF: OVER, Phase.DROPPED: DROPPED}
    doubled = position.phase is Phase.DOUBLED
    first_die, second_die = position.dice or (0, 0)
    return _State(
        doubles=position.stake.bit_length() - 1,
        owner=CENTRED if position.owner is None else position.owner,
        on_roll=position.on_roll,
        progress=progress.get(position.phase, PLAYING),
        turn=1 - position.on_roll if doubled else position.on_roll,
        doubled=doubled,
        first_die=first_die,
        second_die=second_die,
    )


# An XGID's board is seen from Black's side: White's bar, the points 1 to 24, Black's bar.
# Black's checkers are counted A, B, C and White's a, b, c.
_XG_SEATS = {"1": BLACK, "-1": WHITE, "0": CENTRED}


def _read_xgid(board: str, doubles: str, owner: str, turn: str, dice: str, length: str) -> _Parts:
    if board[0].isupper() or board[-1].islower():
        raise InvalidText("bg.invalid.position", text=board)
    black = tuple(ord(c) - ord("A") + 1 if c.isupper() else 0 for c in board[1:])
    white = tuple(ord(c) - ord("a") + 1 if c.islower() else 0 for c in board[-2::-1])
    doubled = dice.upper() == "D"
    state = _State(
        doubles=int(doubles),
        owner=_XG_SEATS[owner],
        on_roll=_XG_SEATS[turn],
        doubled=doubled,
        first_die=0 if doubled else int(dice[0]),
        second_die=0 if doubled else int(dice[1]),
        match_length=int(length),
    )
    me, opp = (white, black) if state.on_roll == WHITE else (black, white)
    return _Parts(me, opp, state, ("gammons",))


def write_xgid(position: Description) -> str:
    def letter(number: int, first: str) -> str:
        return chr(ord(first) + number - 1) if number else ""

    white, black = position.checkers
    board = [
        letter(count(white, BAR), "a"),
        *(letter(count(black, p), "A") + letter(count(white, opposite(p)), "a") for p in POINTS),
        letter(count(black, BAR), "A"),
    ]
    state, signs = _state_of(position), {seat: sign for sign, seat in _XG_SEATS.items()}
    dice = "D" if state.doubled else f"{state.first_die}{state.second_die}"
    cube = f"{state.doubles}:{signs[state.owner]}"
    places = "".join(place or "-" for place in board)
    most_doubles = max(state.doubles, 10)
    return f"XGID={places}:{cube}:{signs[state.on_roll]}:{dice}:0:0:0:0:{most_doubles}"
