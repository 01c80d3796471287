"""Everything that a player reads, in every language of the box.

Code names a sentence by its key and hands over the values; the catalogues in the folders beside
this file word it. A `Text` has no language until someone calls `say`, so two boards in one
notebook may differ, and a switch in mid-game rewords what is already on the screen.
"""

from boxgames_core.text.catalogue import LANGUAGES, known_language, language_name
from boxgames_core.text.wording import Text, Words, number, say

__all__ = ["LANGUAGES", "Text", "Words", "known_language", "language_name", "number", "say"]
