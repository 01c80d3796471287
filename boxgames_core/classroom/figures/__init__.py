"""A class's live blocks: each pupil's controls, and what the one kernel draws for them.

A live block's data has

- "controls", as `controls` describes them, and "is_teachers" if only the teacher sets those;
- "shape": "picture", "words", "bench", or "controls" where nothing is drawn;
- "html", its first drawing, and "mark", which differs when the notebook does;
- "own", the blocks whose state each viewer brings, and "pooled", those whose results it follows;
- "is_restless", if one setting may look different later;
- perhaps a "remark" on what a class cannot do with it, and the board that it stands "beside".
"""

from boxgames_core.classroom.figures.bots import weights
from boxgames_core.classroom.figures.gallery import picture
from boxgames_core.classroom.figures.line import FigureLine
from boxgames_core.classroom.figures.showing import handle, shown

__all__ = ["FigureLine", "handle", "picture", "shown", "weights"]
