"""What a package needs to give its game words and a course. See docs/your-own-game.md."""

from boxgames_core.core.course import Course, Diagram, Level, Question, Rule
from boxgames_core.text import Text

__all__ = ["Course", "Diagram", "Level", "Question", "Rule", "Text"]
