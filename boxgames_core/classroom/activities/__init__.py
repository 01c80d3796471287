"""A class's boards: games, levels and "What would you play?", with a lesson or without."""

from boxgames_core.classroom.activities.chooser import chooser
from boxgames_core.classroom.activities.handing_in import handed_in
from boxgames_core.classroom.activities.kinds import shown
from boxgames_core.classroom.activities.pooled import next_press, pooled
from boxgames_core.classroom.activities.sending import handle
from boxgames_core.classroom.activities.standing import in_words, merged

__all__ = ["chooser", "handed_in", "handle", "in_words", "merged", "next_press", "pooled", "shown"]
