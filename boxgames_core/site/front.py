"""The front page: the games, the learner's progress, and the lessons."""

from boxgames_core.games import GAMES, Game
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.qr import qr_code
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.backup import backup_section
from boxgames_core.site.frame import NAME, Frame
from boxgames_core.site.lesson_map import ages_text
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


def front_page(frame: Frame) -> Document:
    title = f"{NAME} · {frame.say(Text('site.tagline'))}"
    games = tag("div", (_game(frame, game) for game in GAMES.values()), class_="games")
    keeping = backup_section(frame), _reset(frame)
    teaching = _lessons(frame), live_class(frame)
    return frame.page(title, "front", _welcome(frame), games, keeping, teaching)


def _welcome(frame: Frame) -> Markup:
    words = tag(
        "div",
        tag("h1", frame.say(Text("site.welcome")), data_say=True),
        tag("p", frame.say(Text("site.lead")), data_say=True),
        _join(frame),
    )
    room = frame.settings.room
    beside = _invitation(frame, room) if room else None
    return tag("section", words, emblem.still_life(), beside, frame.speaker(), class_="welcome")


def _join(frame: Frame) -> Markup | None:
    if not frame.settings.has_classes:
        return None
    return frame.button(Text("site.class.join"), frame.file("join"), icons.PERSON, "join")


def _invitation(frame: Frame, room: str) -> Markup:
    """The room's address and its QR code. A click makes them fill the projector."""
    picture = qr_code(room, frame.say(Text("site.room.code")))
    address = tag("b", room.rstrip("/"))
    return tag(
        "div",
        tag(
            "button",
            picture,
            tag("span", frame.say(Text("site.room")), address),
            type="button",
            title=frame.say(Text("site.room.enlarge")),
            data_open="room",
        ),
        tag(
            "dialog",
            picture,
            address,
            tag(
                "form",
                tag("button", frame.say(Text("site.close")), class_="button"),
                method="dialog",
            ),
            id="room",
            aria_label=frame.say(Text("site.room")),
        ),
        class_="room",
    )


def _game(frame: Frame, game: Game) -> Markup:
    picture = game.board.picture(game.board.sample(), frame.language)
    play = frame.link("play", game.name)
    learn = frame.button(Text("site.learn"), frame.link("learn", game.name), icons.STAR, "gold")
    facts, blurb = Text(f"site.game.{game.name}.facts"), Text(f"site.game.{game.name}.blurb")
    return tag(
        "section",
        tag("a", picture, href=play, class_="mat", tabindex=-1, aria_hidden=True),
        tag(
            "div",
            tag("h2", frame.say(game.title), id=game.name, data_say=True),
            tag("p", frame.say(facts), class_="facts") if facts.exists() else None,
            tag("p", frame.say(blurb), data_say=True) if blurb.exists() else None,
            frame.speaker(),
            class_="about",
        ),
        _progress(frame, game),
        tag(
            "div",
            learn if "learn" in game.pages else None,
            frame.button(Text("site.play"), play, icons.PLAY, "go"),
            class_="ways",
        ),
        tag("p", _look_up(frame, game), class_="links"),
        class_="card game",
        aria_labelledby=game.name,
    )


def _look_up(frame: Frame, game: Game) -> Markup:
    pages = {kind: Text(f"site.{kind}") for kind in ("rules", "guide", "referee")}
    return join(
        tag("a", frame.say(label), href=frame.link(kind, game.name))
        for kind, label in pages.items()
        if kind in game.pages
    )


def _progress(frame: Frame, game: Game) -> Markup:
    """One notch a level. The browser fills them in, as only it knows what has been done."""
    if not (levels := game.course.levels):
        return tag("div")  # keeps the card's rows in line with its neighbours'
    notches = (tag("i", data_level=f"{game.name}.{level.name}") for level in levels)
    return tag(
        "p",
        tag("span", notches, class_="notches", aria_hidden=True),
        tag("span", frame.say(Text("site.progress.none", count=len(levels))), class_="count"),
        class_="progress",
        data_none=frame.say(Text("site.progress.none", count=len(levels))),
        data_some=frame.say(Text("site.progress.some", done="#", total=len(levels))),
        data_all=frame.say(Text("site.progress.all")),
    )


def _reset(frame: Frame) -> Markup:
    label = frame.say(Text("site.reset"))
    in_class = " ", frame.say(Text("site.class.private"))
    question = tag(
        "form",
        tag("h2", frame.say(Text("site.reset.question")), id="reset-question"),
        tag("p", frame.say(Text("site.reset.effect"))),
        tag("button", frame.say(Text("site.reset.no")), class_="button go"),
        tag("button", frame.say(Text("site.reset.yes")), class_="button", data_reset=True),
        method="dialog",
    )
    return tag(
        "div",
        tag("p", frame.say(Text("site.private")), in_class if frame.settings.has_classes else None),
        tag("button", icon(icons.AGAIN), label, type="button", class_="button", data_open="reset"),
        tag("dialog", question, id="reset", aria_labelledby="reset-question"),
        class_="reset",
    )


def _lessons(frame: Frame) -> Markup | None:
    books = notebook_index.notebooks(frame.language, frame.settings.notebooks)
    if not books:
        return None
    rules = [
        frame.button(book.title, frame.link("lesson", book.name), icons.BOOK)
        for book in books
        if book.is_rules
    ]
    return tag(
        "section",
        tag("h2", frame.say(Text("site.lessons"))),
        tag("p", frame.say(Text("site.lessons.lead")), class_="lead"),
        tag("ul", (_lesson(frame, b) for b in books if not b.is_rules), _for_teachers(frame)),
        tag("h3", frame.say(Text("site.rule_notebooks"))) if rules else None,
        tag("p", rules, class_="row"),
        class_="lessons",
        id="lessons",
    )


def lesson_picture(frame: Frame, book: notebook_index.Notebook) -> Markup:
    if not book.picture:
        return tag("div", icon(icons.GRAPH), class_="picture")
    source = frame.file(f"{book.language}/pictures/{book.name}.png")
    return tag("img", src=source, alt="", width=640, height=400, loading="lazy", class_="picture")


def _lesson(frame: Frame, book: notebook_index.Notebook) -> Markup:
    facts = [Text("site.lesson", number=book.number)] if book.number else []
    facts += [ages_text(book.ages)] if book.ages else []
    return tag(
        "li",
        lesson_picture(frame, book),
        tag("p", " · ".join(map(frame.say, facts)), class_="facts") if facts else None,
        tag("h3", tag("a", book.title, href=frame.link("lesson", book.name))),
        tag("p", book.question) if book.question != book.title else None,
        teach_button(frame, book),
        class_="card",
    )


def teach_button(frame: Frame, book: notebook_index.Notebook) -> Markup | None:
    if not frame.settings.has_classes:
        return None
    return frame.button(
        Text("site.class.teach"), frame.link("class", book.name), icons.PLAY, "live"
    )


def live_class(frame: Frame) -> Markup | None:
    if not frame.settings.has_classes:
        return None
    words = (
        tag("h2", frame.say(Text("site.class.title"))),
        tag("p", frame.say(Text("site.class.lead"))),
    )
    ways = (
        frame.button(Text("desk.mine"), frame.link("classes"), icons.MENU),
        frame.button(Text("site.class.free"), frame.link("class"), icons.NEW),
    )
    return tag("section", tag("div", words), tag("p", ways, class_="row"), class_="card live-class")


def _for_teachers(frame: Frame) -> Markup:
    return tag(
        "li",
        icon(icons.BOOK),
        tag("h3", tag("a", frame.say(Text("site.teachers")), href=frame.link("teachers"))),
        tag("p", frame.say(Text("site.teachers.card"))),
        class_="card aside",
    )
