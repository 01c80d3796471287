"""The games that a browser has saved, a few at a time, each with its picture, players and date."""

from functools import partial

from boxgames_core.app.screens.new_game import seat_words
from boxgames_core.app.screens.screen import Navigation, confirmation, download
from boxgames_core.app.visitor import Visitor
from boxgames_core.games import Game
from boxgames_core.scene import icons
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.table import saved
from boxgames_core.table.table import Table
from boxgames_core.text import Text, Words

AT_A_TIME = 6


def _slots(visitor: Visitor, game: Game, first: int) -> list[str]:
    return visitor.saved_games(game.name)[first : first + AT_A_TIME]


def needs(visitor: Visitor, game: Game, first: int) -> str | None:
    """The games that the browser must send whole, so that they can be shown."""
    return " ".join(_slots(visitor, game, first)) or None


def listed(navigation: Navigation, game: Game, first: int) -> list[Section]:
    """Some of a game's saved tables, the newest first, and the ways to the others."""
    visitor = navigation.visitor

    def leaf(name: str, first: int) -> list[Control]:
        def dialog() -> Dialog:
            return Dialog(Text("open.saved"), listed(navigation, game, first))

        wanted, show = needs(visitor, game, first), partial(navigation.ask, dialog)
        return [Control(name, Text(f"open.{name}"), show, needs=wanted)] if wanted else []

    entries = [_entry(navigation, game, slot) for slot in _slots(visitor, game, first)]
    leaves = leaf("newer", first - AT_A_TIME) if first else []
    leaves += leaf("older", first + AT_A_TIME)
    return [*entries, Section(controls=leaves)] if entries else []


def rescue(slot: str, text: str) -> Control:
    return download(f"rescue {slot}", Text("open.saved.unreadable"), f"{slot}.txt", text)


def _entry(navigation: Navigation, game: Game, slot: str) -> Section:
    visitor = navigation.visitor
    text, in_hand = visitor.stored[slot], slot == visitor.current_game(game.name)
    ask = None if in_hand else partial(_ask_to_forget, navigation, slot)
    forget = Control(f"forget {slot}", Text("open.forget"), ask, icons.CLOSE, "icon")
    if not (dated := saved.dated(text)):
        return Section(controls=[rescue(slot, text), forget])
    day = dated[0]
    title = Text("open.date", day=day.day, month=f"{day.month:02}", year=day.year)
    action = partial(navigation.open_saved, game, slot)
    controls = [Control(f"open {slot}", Text("open.go"), action, icons.PLAY, needs=slot), forget]
    if not (table := saved.glimpse(text, game)):
        return Section(title, controls=controls, layout="entry")
    view = game.board.public(table.position)
    picture = None if view is None else game.board.picture(view, visitor.language, width=140)
    title = Text("open.saved.over", game=title) if table.position.outcome() else title
    return Section(title, [Text("text.as_given", text=_players(table))], controls, picture, "entry")


def _players(table: Table) -> list[Words]:
    names = [*table.record.players, *[""] * len(table.seats)]
    you, alone = Text("seat.you"), table.own is None and len(table.people) == 1
    return [
        Text(
            "open.saved.player",
            name=names[seat] or table.game.board.seat_name(seat),
            who=you if seat == table.own else seat_words(who, alone=alone),
        )
        for seat, who in enumerate(table.seats)
    ]


def _ask_to_forget(navigation: Navigation, slot: str) -> None:
    def forget() -> None:
        navigation.visitor.store(slot, None)
        navigation.ask(None)

    sure = [Text("open.forget.sure")]
    navigation.ask(confirmation(navigation, sure, Text("open.forget"), forget))
