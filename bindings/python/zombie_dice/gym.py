"""A place for a learner to play. Importing this registers `ZombieDice-v0` with Gymnasium.

>>> import gymnasium, zombie_dice.gym
>>> env = gymnasium.make("ZombieDice-v0", opponent="shotguns:2")
>>> observation, info = env.reset(seed=1)
>>> info["action_mask"].tolist()
[1, 1]
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

try:
    import gymnasium
except ImportError:
    raise ImportError("the environment needs Gymnasium: `pip install gymnasium`") from None

from . import _native
from ._advisor import AdvisorLike
from ._native import Error, PlayError, Position, Rules
from ._picture import picture
from ._strategies import StrategyLike, advisor_with, entry
from ._types import Action, PositionLike

__all__ = ["ACTIONS", "ZombieDiceEnv"]

ACTIONS: tuple[Action, ...] = ("stop", "roll", "bus")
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

    Each step draws its dice from `np_random`, so a copy that is given a generator of its own has other dice to come.
    An environment can be pickled if its opponent can.

    Args:
        rules: A preset, a rules file, `Rules`, or an `Advisor` whose rules and tables are to be used.
        opponent: A strategy, as for `zombie_dice.simulate`.
        seat: 0 for the learner to go first, or 1 to go second. Otherwise it is drawn for each game.
        regret: Whether `info["regret"]` has the exact chance of winning that each step's action gave up, if both
            players were to play perfectly after it.
        render_mode: `"ansi"` for `render` to give the position as text, or `"rgb_array"` for a picture.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 1}  # noqa: RUF012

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
            raise Error(f'`render_mode` is "ansi", "rgb_array" or `None`, not {render_mode!r}')
        self.render_mode = render_mode
        self._seat = seat
        self._reports_regret = bool(regret)
        self._advisor = advisor_with([opponent], rules)
        name, strategy = entry(opponent)
        # A strategy file is read now, so that a pickled environment has the same opponent anywhere.
        self._opponent = name, _native.portable_name(strategy) if isinstance(strategy, str) else strategy
        self._arena = _native.Arena(self._advisor, self._opponent, self._reports_regret)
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

    def observe(self, position: PositionLike) -> NDArray[numpy.int64]:
        """The observation that a learner would have if it were to move in this position, which is for two players."""
        checked = position if isinstance(position, Position) else self._advisor.position(position)
        return _observation(checked, self._advisor.rules)

    def as_strategy(self, policy: Callable[[NDArray[numpy.int64]], Any]) -> Callable[[Position], Action]:
        """A strategy for `grade`, `simulate` or `opponent`, under this environment's rules.

        It looks at every fact of a position, so `evaluate` would ask it many millions of times.

        Args:
            policy: A function from an observation to an action's number, which is taken as `step` would take it.
        """
        return _PolicyStrategy(policy, self._advisor.rules, self._actions)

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

        dice_seed, drawn_seat = divmod(self._draw_seed(), 2)
        observation, allowed = self._arena.begin(dice_seed, drawn_seat if self._seat is None else self._seat)
        self._allowed = allowed or _ONLY_STOP
        self._is_under_way = True
        return observation, {"action_mask": self.action_masks()}

    def step(self, action: int | numpy.int64) -> tuple[NDArray[numpy.int64], float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on to the learner's next decision."""
        if not self._is_under_way:
            raise PlayError("no game is under way; call `reset`")
        number = _checked_action(action, self._actions)

        (observation, allowed), taken, regret = self._arena.step(number, self._draw_seed())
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
        """The position as text, or as an array of pixels with red, green and blue, as `render_mode` says."""
        if self.render_mode == "rgb_array":
            return picture(*self._arena.scores, self._advisor.rules.target, self.position)
        return None if self.render_mode is None else str(self.position or "the game is over")

    def _draw_seed(self) -> int:
        return int(self.np_random.random() * _SEEDS)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_arena": self._arena.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._arena = _native.Arena(self._advisor, self._opponent, self._reports_regret)
        self._arena.resume(*state["_arena"])

    def __copy__(self) -> ZombieDiceEnv:
        """A copy that has a game of its own, and shares the rest. It builds no opponent, as unpickling must."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _arena=deepcopy(self._arena))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> ZombieDiceEnv:
        """A copy that shares only the tables and the opponent, since a search makes thousands."""
        twin = memo[id(self)] = copy(self)
        own = {name: value for name, value in vars(self).items() if name not in ("_advisor", "_opponent", "_arena")}
        vars(twin).update(deepcopy(own, memo))
        return twin


@dataclass(frozen=True)
class _PolicyStrategy:
    """What `as_strategy` returns. Unlike a closure, it can be pickled."""

    policy: Callable[[NDArray[numpy.int64]], Any]
    rules: Rules
    actions: range

    @property
    def __name__(self) -> str:
        return str(getattr(self.policy, "__name__", "policy"))

    def __call__(self, position: Position) -> Action:
        number = _checked_action(self.policy(_observation(position, self.rules)), self.actions)
        allowed = position.actions
        # The last action that is allowed is the other way of rolling, if there is one.
        return ACTIONS[number] if ACTIONS[number] in allowed else allowed[-1]


def _observation(position: Position, rules: Rules) -> NDArray[numpy.int64]:
    return numpy.array(_native.observation(position, rules), numpy.int64)


def _checked_action(action: Any, actions: range) -> int:
    if isinstance(action, str | tuple) or int(action) != action or int(action) not in actions:
        meanings = ", ".join(f"{number} to {ACTIONS[number]}" for number in actions)
        raise PlayError(f"an action is {meanings}, not {action!r}")
    return int(action)


gymnasium.register("ZombieDice-v0", entry_point=f"{__name__}:ZombieDiceEnv")
