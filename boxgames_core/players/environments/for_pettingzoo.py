"""An agent in every seat, behind PettingZoo's turn-based interface."""

from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boxgames_core.core.position import AnyPosition
from boxgames_core.players.environments.common import METADATA, GameEnvironment
from boxgames_core.players.environments.episode import Episode


def pettingzoo_env(position: AnyPosition, *, render_mode: str | None = None) -> "PettingZooEnv":
    """The agents are "player_0", "player_1" and so on, one for each seat."""
    return PettingZooEnv(position, render_mode)


class PettingZooEnv(GameEnvironment, AECEnv):  # type: ignore[misc]
    def __init__(self, position: AnyPosition, render_mode: str | None) -> None:
        super().__init__(position, render_mode)
        name = f"{type(position).__name__.lower()}_v0"
        self.metadata = METADATA | {"name": name, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(position.players)]
        count = len(self.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._box(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self.possible_agents
        }
        self.agent_selection = self.possible_agents[0]
        self._rng = Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(index(seed))
        self._current = Episode(self._start, self._encoding, self._rng, {})
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._catch_up()

    def step(self, action: Any) -> None:
        if self._episode.choices or not self.agents:
            self._act(action)
            self._catch_up()
        else:
            self._was_dead_step(action)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise ValueError(f"An agent is one of {self.possible_agents}, not {agent!r:.80}.")
        observation, mask = self._observed(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask}

    def render(self) -> Any:
        return self._rendered(self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        """There is no window to close, but PettingZoo wants this wherever there is `render`."""

    def _catch_up(self) -> None:
        episode, agents = self._episode, self.agents
        self.rewards = dict(zip(agents, episode.rewards, strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(agents, episode.terminated)
        self.truncations = dict.fromkeys(agents, episode.truncated)
        self.infos = {agent: {"illegal": s == episode.culprit} for s, agent in enumerate(agents)}
        self.agent_selection = agents[self.position.turn if episode.choices else 0]
        if self.render_mode == "human":
            self.render()
