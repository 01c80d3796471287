"""The menu of every screen: ways to other pages, and the visitor's own settings."""

from collections.abc import Callable
from functools import partial

from boxgames_core.app.screens.new_game import SWITCH, choice
from boxgames_core.app.screens.screen import Screen
from boxgames_core.app.screens.shared.sitting import Sitting
from boxgames_core.app.visitor import PACES
from boxgames_core.games import GAMES, Game
from boxgames_core.scene import icons
from boxgames_core.scene.board import Option
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.text import LANGUAGES, Text, language_name

SETTINGS = (
    Option("tutor", Text("menu.tutor"), SWITCH, Text("menu.tutor.help")),
    Option("easy", Text("menu.easy"), SWITCH, Text("menu.easy.help")),
    Option("pace", Text("menu.pace"), {pace: Text(f"menu.pace.{pace}") for pace in PACES}),
)


def menu_dialog(screen: Screen, play: Callable[[Game], None]) -> Dialog:
    visitor, game = screen.visitor, screen.game
    entries = [*screen.menu()]
    if screen.kind != "play":
        entries.append(Control("play", Text("menu.play"), partial(play, game), icons.PLAY))
    elif "learn" in game.pages:
        entries.append(
            Control("learn", Text("menu.learn"), partial(screen.navigation.learn, game), icons.STAR)
        )
    for page in ("rules", "guide"):
        if page in game.pages and (link := visitor.link(page, game.name)):
            entries.append(Control(page, Text(f"menu.{page}"), icon=icons.BOOK, link=link))
    if address := visitor.address:
        link = f"{address.base}{visitor.language}/#backup"
        entries.append(Control("backup", Text("backup.menu"), icon=icons.DOWNLOAD, link=link))
    settings = [
        choice(option, visitor.stored.get(option.name, next(iter(option.choices))), visitor.store)
        for option in SETTINGS
    ]
    if isinstance(screen, Sitting) and not screen.state.hints:
        settings[0] = screen.seats.no_tutor()
    if LANGUAGES[2:] or visitor.easy:  # otherwise the bar has the other language
        names = {language: language_name(language) for language in LANGUAGES}
        option = Option("language", Text("site.language"), names)
        settings.append(choice(option, visitor.language, lambda _, key: visitor.speak(key)))
    return Dialog(Text("menu.title"), [*settings, Section(controls=entries, layout="list")])


def games_dialog(play: Callable[[Game], None], learn: Callable[[Game], None]) -> Dialog:
    """The front page's stand-in, for the box inside a notebook."""

    def ways_to(game: Game) -> Section:
        controls = [
            Control(f"play {game.name}", Text("menu.play"), partial(play, game), icons.PLAY),
            Control(f"learn {game.name}", Text("menu.learn"), partial(learn, game), icons.STAR),
        ]
        return Section(game.title, controls=controls if "learn" in game.pages else controls[:1])

    return Dialog(Text("page.home"), [ways_to(game) for game in GAMES.values()])
