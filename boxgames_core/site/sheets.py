"""The pages to print: a game's rules, and the guide to playing it with the real box."""

from boxgames_core.app.screens.rule_dialog import picture
from boxgames_core.core.course import Diagram, Rule
from boxgames_core.games import Game
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text

_LOOKS = {
    "learn": (icons.STAR, "gold"),
    "play": (icons.PLAY, "go"),
    "rules": (icons.BOOK, ""),
    "guide": (icons.EYE, ""),
    "referee": (icons.CALL, ""),
}


def rule_page(frame: Frame, game: Game) -> Document:
    """The rules in order, each under its ID, which is where a refusal links to."""
    rules = game.course.rules
    contents = tag(
        "nav",
        tag("ol", (tag("li", tag("a", frame.say(r.title), href=f"#{r.id}")) for r in rules)),
        aria_label=frame.say(Text("site.contents")),
        class_="contents",
    )
    onward = _ways(frame, game, "guide")
    if book := notebook_index.rules_of(game.name, frame.language, frame.settings.notebooks):
        label = Text("site.rules.notebook")
        onward.append(frame.button(label, frame.link("lesson", book.name), icons.BOOK))
    title = Text("site.rules.title", game=game.title)
    return frame.page(
        title,
        "sheet rules",
        _opening(frame, game, title, Text("site.rules.lead"), onward),
        contents,
        tag("div", (_rule(frame, game, rule) for rule in rules), class_="steps"),
    )


def guide_page(frame: Frame, game: Game) -> Document:
    onward = _ways(frame, game, "rules", "referee")
    steps = (
        _step(
            frame,
            name,
            Text(f"guide.{game.name}.{name}.title"),
            Text(f"guide.{game.name}.{name}.text"),
            _figure(frame, diagram),
            _rulings(frame, game.course.rulings(game.course.guide_rules.get(name, ())), game),
        )
        for name, diagram in game.course.guide.items()
    )
    title = Text("site.guide.title", game=game.title)
    opening = _opening(frame, game, title, Text("site.guide.lead"), onward)
    return frame.page(title, "sheet guide", opening, tag("div", steps, class_="steps"))


def _rulings(frame: Frame, rules: list[Rule], game: Game) -> list[Markup]:
    badge, page = tag("b", frame.say(Text("site.rules.ours"))), frame.link("rules", game.name)
    links = (tag("a", frame.say(rule.title), href=f"{page}#{rule.id}") for rule in rules)
    return [tag("p", badge, " ", link, class_="ours") for link in links]


def _ways(frame: Frame, game: Game, *kinds: str) -> list[Markup]:
    """Buttons for those of these pages that the game has."""
    return [
        frame.button(Text(f"site.{kind}"), frame.link(kind, game.name), *_LOOKS[kind])
        for kind in kinds
        if kind in game.pages
    ]


def _opening(frame: Frame, game: Game, title: Text, lead: Text, onward: list[Markup]) -> Markup:
    label = join(icon(emblem.PRINT), frame.say(Text("site.print")))
    return tag(
        "div",
        tag("h1", frame.say(title)),
        tag("p", frame.say(lead), class_="lead"),
        tag(
            "p",
            _ways(frame, game, "learn", "play"),
            onward,
            tag("button", label, type="button", class_="button", data_print=True),
            class_="row",
        ),
        class_="opening",
    )


def _rule(frame: Frame, game: Game, rule: Rule) -> Markup:
    more: list[Markup] = []
    if rule.ours:
        badge = tag("b", frame.say(Text("site.rules.ours")))
        more.append(tag("p", badge, " ", frame.say(rule.ours), class_="ours", data_say=True))
    if level := game.course.level_for(rule.id):
        link = f"{frame.link('learn', game.name)}#level={level.name}"
        label = Text("site.rules.try", level=level.text("title"))
        more.append(tag("a", icon(icons.PLAY), frame.say(label), href=link, class_="try"))
    return _step(frame, rule.id, rule.title, rule.statement, _figure(frame, rule.diagram), more)


def _step(
    frame: Frame, anchor: str, title: Text, text: Text, figure: Markup | None, more: Child = None
) -> Markup:
    words = tag(
        "div",
        tag("div", tag("h2", frame.say(title), data_say=True), frame.speaker(), class_="heading"),
        tag("p", frame.say(text), data_say=True),
        more,
    )
    return tag("section", words, figure, id=anchor, class_="card step")


def _figure(frame: Frame, diagram: Diagram | None) -> Markup | None:
    return tag("figure", picture(diagram, frame.language)) if diagram else None
