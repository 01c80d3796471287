"""Every sentence that explains something is a claim, and has a predicate that says when it is true.

A predicate gets the situation in which the sentence was said, and the sentence's values. It works
out the truth from the rules, and never calls the code that picked the sentence.
"""

from collections import Counter
from fnmatch import filter as matching
from pprint import pformat

from boxgames_core.text import Text
from boxgames_core.text.catalogue import FOLDER, read_po


class Claims:
    """The sentences of some catalogues. Keys may be given as patterns, such as `bg.button.*`."""

    def __init__(self, *catalogues):
        sources = [(FOLDER / "en" / f"{name}.po").read_text("utf-8") for name in catalogues]
        self.keys = {key for source in sources for key in read_po(source) if key}
        self._predicates, self._labels = {}, set()
        self._said, self._untrue = Counter(), {}

    def _matching(self, patterns):
        for pattern in patterns:
            keys = matching(self.keys, pattern)
            assert keys, f"No sentence is called {pattern}."
            yield from keys

    def true_when(self, *keys):
        """Decorates the predicate of these sentences. Each is named in full."""

        def register(predicate):
            assert self.keys.issuperset(keys), set(keys) - self.keys
            assert not self._predicates.keys() & set(keys), keys
            self._predicates |= dict.fromkeys(keys, predicate)
            return predicate

        return register

    def add(self, predicates):
        """Takes short predicates, by their sentences' keys."""
        for key, predicate in predicates.items():
            self.true_when(key)(predicate)

    def labels(self, *patterns):
        """Words that claim nothing about a position: names, buttons, the statement of a rule."""
        self._labels.update(self._matching(patterns))

    def hear(self, words, situation):
        """Judge a text, or a list of them, and each text inside."""
        if isinstance(words, list | tuple):
            for item in words:
                self.hear(item, situation)
        elif isinstance(words, Text):
            self.hear(list(words.values.values()), situation)
            if predicate := self._predicates.get(words.key):
                self._said[words.key] += 1
                if not predicate(situation, **words.values):
                    self._untrue.setdefault(words.key, []).append((words.say(), situation))

    def check(self):
        assert not self.untrue(), pformat(self.untrue())
        assert not self.unjudged(), f"These sentences need a predicate: {self.unjudged()}"
        assert not self.unheard(), f"These sentences never came up: {self.unheard()}"

    def unjudged(self):
        """The sentences that have no predicate, and are not known as labels either."""
        return sorted(self.keys - self._predicates.keys() - self._labels)

    def unheard(self):
        """The predicates that have never been put to the test."""
        return sorted(self._predicates.keys() - self._said.keys())

    def untrue(self):
        """For each sentence that was ever false: how often, and the first time."""
        return {
            key: (f"{len(times)} of {self._said[key]}", *times[0])
            for key, times in self._untrue.items()
        }
