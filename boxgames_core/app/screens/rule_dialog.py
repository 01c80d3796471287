"""One rule, looked up from a refusal."""

from boxgames_core.app.visitor import Visitor
from boxgames_core.core.course import Diagram, Rule
from boxgames_core.games import Game, game_of
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.text import Text


def picture(diagram: Diagram, language: str) -> Markup:
    position = diagram.position
    move = None if diagram.move is None else position.read_move(diagram.move)
    return game_of(position).board.picture(position, language, move=move, marks=diagram.marks)


def rule_dialog(game: Game, rule: Rule, visitor: Visitor) -> Dialog:
    lines = [rule.statement, rule.ours] if rule.ours else [rule.statement]
    drawing = picture(rule.diagram, visitor.language) if rule.diagram else None
    controls = []
    if page := visitor.link("rules", game.name):
        link = f"{page}#{rule.id}"
        controls.append(Control("rules", Text("menu.rules"), icon=icons.BOOK, link=link))
    return Dialog(rule.title, [Section(lines=lines, picture=drawing)], controls)
