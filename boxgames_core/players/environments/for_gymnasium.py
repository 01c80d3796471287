"""One agent against bots, behind Gymnasium's interface."""

from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from boxgames_core.core.position import AnyPosition
from boxgames_core.players import bots
from boxgames_core.players.environments.common import (
    METADATA,
    GameEnvironment,
    Observation,
    is_among,
)
from boxgames_core.players.environments.episode import Episode


def gymnasium_env(
    position: AnyPosition,
    opponent: bots.Bot = bots.eager,
    *,
    seat: int | None = 0,
    render_mode: str | None = None,
) -> "GymnasiumEnv":
    """The agent has `seat`, or with None one by lot in each game. `opponent` has all others."""
    return GymnasiumEnv(position, opponent, seat, render_mode)


class GymnasiumEnv(GameEnvironment, gymnasium.Env[Observation, np.int64]):
    metadata = METADATA

    def __init__(
        self, position: AnyPosition, opponent: bots.Bot, seat: int | None, render_mode: str | None
    ) -> None:
        super().__init__(position, render_mode)
        if not callable(opponent):
            raise TypeError(f"A bot is a function bot(view, moves, rng), not {opponent!r:.80}.")
        if seat is not None and not is_among(seat, position.players):
            raise ValueError(f"seat is None or from 0 to {position.players - 1}, not {seat!r:.80}.")
        self._opponent, self._seats = opponent, range(position.players) if seat is None else [seat]
        self._seat = self._seats[0]
        self.observation_space = self._box()
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        again = dict(position=position, opponent=opponent, seat=seat, render_mode=render_mode)  # noqa: C408
        entry_point = f"{__name__}:{GymnasiumEnv.__name__}"
        self.spec = EnvSpec(f"boxgames/{type(position).__name__}-v0", entry_point, kwargs=again)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        rng = Random(self.np_random.bytes(16))
        self._seat = rng.choice(self._seats)
        others = {seat: self._opponent for seat in range(self._start.players) if seat != self._seat}
        self._current = Episode(self._start, self._encoding, rng, others)
        return self._news()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._act(action)
        episode, (observation, info) = self._episode, self._news()
        return observation, episode.rewards[self._seat], episode.terminated, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask under the name that Stable-Baselines3's MaskablePPO asks for."""
        return self._mask(self._episode.choices).astype(bool)

    def render(self) -> Any:
        return self._rendered(self._seat)

    def _news(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._observed(self._seat)
        illegal = self._episode.culprit is not None
        return observation, {"action_mask": mask, "seat": self._seat, "illegal": illegal}
