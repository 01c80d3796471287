"""Any game as an environment for reinforcement learning. docs/learning.md is the manual."""

try:
    from boxgames_core.players.environments.for_gymnasium import gymnasium_env
    from boxgames_core.players.environments.for_pettingzoo import pettingzoo_env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"The environments need {error.name}, which comes with the extra rl. "
        "In the folder of Boxgames, run: pip install '.[rl]'",
        name=error.name,
    ) from error

__all__ = ["gymnasium_env", "pettingzoo_env"]
