"""What both kinds of environment share: observations and masks as arrays, pictures, and bots."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import chain
from operator import index
from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from IPython import get_ipython
from IPython.display import SVG, display
from numpy.typing import NDArray
from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from boxgames_core.core.encoding import UNFINISHED_MOVE, Begun
from boxgames_core.core.position import AnyPosition, AnyView
from boxgames_core.games import game_of
from boxgames_core.players.arena import check_playable
from boxgames_core.players.bots import Bot
from boxgames_core.players.environments.episode import Episode

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

METADATA: dict[str, Any] = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 2}
_PIXELS = 480


class GameEnvironment:
    def __init__(self, position: AnyPosition, render_mode: str | None) -> None:
        check_playable(position)
        if render_mode not in (None, *(modes := METADATA["render_modes"])):
            raise ValueError(f"render_mode is None or one of {modes}, not {render_mode!r:.80}.")
        self.render_mode = render_mode
        self._start, self._encoding = position, game_of(position).encoding(position)
        self._current: Episode | None = None
        self.actions = self._encoding.actions
        """Each action's name."""
        self.parts: dict[str, slice] = {}
        """Where each named part lies in an observation."""
        self._size = 0
        for name, numbers in self._encoding.observe(position.view(0), 0, ()).items():
            self.parts[name] = slice(self._size, self._size + len(numbers))
            self._size += len(numbers)

    @property
    def position(self) -> AnyPosition:
        """The whole game, secrets included. A move that takes several actions shows at its end."""
        return self._episode.position

    def bot(self, policy: Callable[[Observation, Mask], int]) -> Bot:
        """A bot, for the arena or a board, that follows `policy(observation, mask)`."""

        def bot(view: AnyView, moves: Sequence[Any], rng: Random) -> Any:
            begun: Begun = ()
            while True:
                choices = self._encoding.choices(view, moves, begun)
                answer = policy(self._array(view, view.turn, begun), self._mask(choices))
                action = self._action(answer)
                if action not in choices:
                    raise ValueError(f"The policy chose action {action}, which the mask forbids.")
                if choices[action] is not UNFINISHED_MOVE:
                    return choices[action]
                begun += (action,)

        bot.__name__ = getattr(policy, "__name__", "policy")
        return bot

    @property
    def _episode(self) -> Episode:
        if not self._current:
            raise ResetNeeded("Call reset() first.")
        return self._current

    def _box(self) -> spaces.Space[Any]:
        return spaces.Box(*self._encoding.bounds, (self._size,), np.float32)

    def _array(self, view: AnyView, seat: int, begun: Begun) -> Observation:
        parts = self._encoding.observe(view, seat, begun)
        return np.fromiter(chain.from_iterable(parts.values()), np.float32)

    def _mask(self, actions: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(actions)] = 1
        return mask

    def _observed(self, seat: int) -> tuple[Observation, Mask]:
        episode = self._episode
        observation = self._array(episode.view(seat), seat, episode.begun)
        return observation, self._mask(episode.choices_of(seat))

    def _act(self, action: Any) -> None:
        if not self._episode.choices:
            raise ResetNeeded("This game is over. Call reset() for the next one.")
        self._episode.act(self._action(action))

    def _action(self, action: Any) -> int:
        if not is_among(action, len(self.actions)):
            last = len(self.actions) - 1
            raise ValueError(f"An action is a whole number from 0 to {last}, not {action!r:.80}.")
        return index(action)

    def _rendered(self, seat: int) -> Any:
        view, board = self._episode.view(seat), game_of(self._start).board
        if self.render_mode == "ansi":
            return self._encoding.text(view)
        if self.render_mode == "rgb_array":
            return _pixels(str(board.picture(view)))
        if self.render_mode == "human" and hasattr(get_ipython(), "kernel"):
            display(SVG(str(board.picture(view))))  # type: ignore[no-untyped-call]
        elif self.render_mode == "human":
            print(self._encoding.text(view), end="\n\n")
        return None


def is_among(number: Any, count: int) -> bool:
    """Whether this is a whole number below `count`, be it Python's, NumPy's or PyTorch's."""
    try:
        return index(number) in range(count)
    except TypeError:
        return False


def _pixels(svg: str) -> NDArray[np.uint8]:
    """Always a square of the same size, as a video needs."""
    drawn = Image.open(BytesIO(svg_to_bytes(svg, background="white", width=_PIXELS)))
    return np.array(ImageOps.pad(drawn.convert("RGB"), (_PIXELS, _PIXELS), color="white"))
