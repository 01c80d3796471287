"""A learner meets the rules that the short path left out as they come up in a game."""

from boxgames_core.app.visitor import Visitor
from boxgames_core.core.course import Rule
from boxgames_core.core.position import AnyView
from boxgames_core.games import Game
from boxgames_core.text import Text


def new_rule(visitor: Visitor, game: Game, view: AnyView) -> Rule | None:
    """A rule that matters now, for somebody who has begun the course and not yet met it."""
    course = game.course
    done = [level for level in course.levels if visitor.has("done", game.name, level.name)]
    if not (done and visitor.in_app):
        return None
    known = {rule for level in done for rule in level.teaches}
    due = (rule for rule in course.comes_up(view) if rule not in known)
    return next((course.rule(r) for r in due if not visitor.has("taught", game.name, r)), None)


def lines(rule: Rule) -> list[Text]:
    gist = Text(f"{rule.id}.tip")
    told = Text("learn.new_rule", rule=gist if gist.exists() else rule.statement)
    return [Text("text.then", first=told, second=rule.mark) if rule.mark else told]
