"""A place for a learner to play. Importing this registers `ZombieDice-v0` with Gymnasium.

>>> import gymnasium, zombie_dice.gym
>>> env = gymnasium.make("ZombieDice-v0", opponent="shotguns:2")
>>> observation, info = env.reset(seed=1)
>>> info["action_mask"].tolist()
[1, 1]
"""

from __future__ import annotations

from typing import Any

import numpy
from numpy.typing import NDArray

try:
    import gymnasium
except ImportError:
    raise ImportError("the environment needs Gymnasium: `pip install gymnasium`") from None

from . import _native
from ._advisor import AdvisorLike
from ._native import Error, PlayError, Position
from ._strategies import StrategyLike, advisor_with, entry

__all__ = ["ACTIONS", "ZombieDiceEnv"]

ACTIONS = ("stop", "roll", "bus")
"""What each action's number means. The last is there only with the School Bus."""

_ONLY_STOP = 1
_SEEDS = 2**53


class ZombieDiceEnv(gymnasium.Env[NDArray[numpy.int64], int | numpy.int64]):
    """A game against one opponent. An episode is a game, and a step is one of the learner's decisions.

    The forced moves and the opponent's turns are played in between. The only reward comes at the end: 1 for a win,
    0 for a loss, and a half for a shared win. An observation has a whole number for each of `observation_names`.

    `info["action_mask"]` has a 1 for each action that is allowed. A way of rolling that is not allowed is taken as the
    other, and `info["action"]` is what was done. If a game is over before the learner has any decision, only a stop is
    allowed, and that step gives the result.

    Args:
        rules: A preset, a rules file, `Rules`, or an `Advisor` whose rules and tables are to be used.
        opponent: A strategy, as for `zombie_dice.simulate`.
        seat: 0 for the learner to go first, or 1 to go second. Otherwise it is drawn for each game.
        regret: Whether `info["regret"]` has the exact chance of winning that each step's action gave up, if both
            players were to play perfectly after it.
        render_mode: `"ansi"` for `render` to give the position as text.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: AdvisorLike = None,
        opponent: StrategyLike = "optimal",
        *,
        seat: int | None = None,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if seat not in (None, 0, 1):
            raise Error(f"`seat` is 0 to go first, 1 to go second, or `None` to draw it, not {seat!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Error(f'`render_mode` is "ansi" or `None`, not {render_mode!r}')
        self.render_mode = render_mode
        self._seat = seat
        self._reports_regret = bool(regret)
        self._arena = _native.Arena(advisor_with([opponent], rules), entry(opponent), self._reports_regret)
        self._is_under_way = False

        names, highest = zip(*self._arena.layout(), strict=True)
        self.observation_names: tuple[str, ...] = names
        self.observation_space = gymnasium.spaces.Box(0, numpy.array(highest), dtype=numpy.int64)

        self._actions = range(3 if self._arena.has_bus else 2)
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        self._masks = [numpy.array([bits >> action & 1 for action in self._actions], numpy.int8) for bits in range(8)]
        self._allowed = _ONLY_STOP

    @property
    def position(self) -> Position | None:
        """The decision at hand, which any advisor or strategy takes."""
        return self._arena.position

    def action_masks(self) -> NDArray[numpy.int8]:
        """A 1 for each action that is allowed."""
        return self._masks[self._allowed].copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[numpy.int64], dict[str, Any]]:
        """Begins a game. The same seed and the same actions give the same games."""
        super().reset(seed=seed)
        if options:
            raise Error(f"`reset` takes no options, but was given {', '.join(map(repr, options))}")

        dice_seed, drawn_seat = divmod(int(self.np_random.random() * _SEEDS), 2)
        observation, allowed = self._arena.begin(dice_seed, drawn_seat if self._seat is None else self._seat)
        self._allowed = allowed or _ONLY_STOP
        self._is_under_way = True
        return observation, {"action_mask": self.action_masks()}

    def step(self, action: int | numpy.int64) -> tuple[NDArray[numpy.int64], float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on to the learner's next decision."""
        if not self._is_under_way:
            raise PlayError("no game is under way; call `reset`")
        if isinstance(action, str) or int(action) != action or int(action) not in self._actions:
            meanings = ", ".join(f"{number} to {ACTIONS[number]}" for number in self._actions)
            raise PlayError(f"an action is {meanings}, not {action!r}")

        (observation, allowed), taken, regret = self._arena.step(int(action))
        self._allowed = allowed or _ONLY_STOP
        info: dict[str, Any] = {"action_mask": self.action_masks(), "action": taken}
        if self._reports_regret:
            info["regret"] = regret
        if allowed:
            return observation, 0.0, False, False, info

        # Players who never score are left, as in a simulation.
        self._is_under_way = False
        share = self._arena.share_won
        return observation, share or 0.0, share is not None, share is None, info

    def render(self) -> Any:
        """The position in its text form, if `render_mode` is `"ansi"`."""
        return None if self.render_mode is None else str(self.position or "the game is over")


gymnasium.register("ZombieDice-v0", entry_point=f"{__name__}:ZombieDiceEnv")
