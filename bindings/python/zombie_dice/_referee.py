"""Our dice and our rules for a bot that was written for Al Sweigart's `zombiedice` package."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from . import _native
from ._native import Position, Rules, StrategyError
from ._proctor import Proctor

# What that package calls each face.
ICONS = {"brain": "brains", "feet": "footsteps", "shotgun": "shotgun"}
# A bot that rolls so often after its turn is over is taken never to notice.
MOST_IDLE_ROLLS = 1_000


class Referee:
    """Plays that package's part: it keeps `GAME_STATE`, answers `roll()`, and calls the bot's methods."""

    def __init__(self, bot: Any, name: str, rules: Rules, grading: _native.Grading, proctor: Proctor) -> None:
        if "zombiedice" not in sys.modules:
            raise StrategyError("it has a `turn` method, but `zombiedice` is not imported, so it has nothing to roll")
        if not _native.has_plain_dice(rules):
            raise StrategyError("a bot of `zombiedice` knows only dice with single brains, feet and single shotguns")
        self._engine = sys.modules["zombiedice"]
        self._state: dict[str, Any] = self._engine.GAME_STATE
        self._bot = bot
        self._grading = grading
        self._proctor = proctor
        self._idle_rolls = 0

        # A bot finds its own score by its name, and the package names one that has none.
        if getattr(bot, "name", None) is None:
            bot.name = name
        self._name = bot.name
        self._rival = "Solver" if self._name != "Solver" else "Solver2"

    @contextmanager
    def presiding(self) -> Iterator[None]:
        """Meanwhile the package's `roll` is ours. A bot may have imported it by name, so its body is replaced."""
        roll = self._engine.roll
        own_body = roll.__code__
        own_state = dict(self._state)
        vars(self._engine)["_roll_of_the_referee"] = self._roll
        roll.__code__ = _roll_by_the_referee.__code__
        try:
            yield
        finally:
            roll.__code__ = own_body
            del vars(self._engine)["_roll_of_the_referee"]
            self._state.clear()
            self._state.update(own_state)

    def play_game(self) -> None:
        self._show_scores()
        self._state.update(SCORES=dict.fromkeys(self._state["ORDER"], 0), ROUND=0)
        if hasattr(self._bot, "newGame"):
            self._proctor.call(self._bot.newGame)

        while self._grading.next_turn():
            self._play_turn()

        self._show_scores()
        if hasattr(self._bot, "endGame"):
            self._proctor.call(self._bot.endGame, deepcopy(self._state))

    def _play_turn(self) -> None:
        self._idle_rolls = 0
        self._show_scores()
        self._show_dice()
        self._state["ROUND"] += 1
        self._state.update(CURRENT_ZOMBIE=self._name, SHOTGUNS_ROLLED=0, BRAINS_ROLLED=0, TURN_START_TIME=time.time())

        copy = {key: value.copy() if isinstance(value, list | dict) else value for key, value in self._state.items()}
        self._proctor.call(self._bot.turn, copy)
        self._grading.end_turn()

    def _roll(self) -> dict[str, Any] | None:
        """What the package's own returns, which is `None` once the turn is over."""
        self._proctor.stop_the_clock()
        dice = self._grading.roll()
        if dice is None:
            self._note_an_idle_roll()
            self._proctor.start_the_clock()
            return None

        rolls = [self._engine.DieRoll(colour, ICONS[face]) for colour, face in dice]
        icons = [icon for _, icon in rolls]
        counts = {icon: icons.count(icon) for icon in ICONS.values()}
        self._state["BRAINS_ROLLED"] += counts["brains"]
        self._state["SHOTGUNS_ROLLED"] += counts["shotgun"]
        self._show_dice()
        self._proctor.start_the_clock()
        return {**counts, "rolls": rolls}

    def _note_an_idle_roll(self) -> None:
        self._idle_rolls += 1
        if self._idle_rolls > MOST_IDLE_ROLLS:
            self._proctor.halt("it never ended its turn: it kept calling `roll` once that had returned `None`")

    def _show_scores(self) -> None:
        seat, scores = self._grading.standing
        order = [self._name, self._rival] if seat == 0 else [self._rival, self._name]
        self._state.update(ORDER=order, SCORES=dict(zip(order, scores, strict=True)))

    def _show_dice(self) -> None:
        """After a bust the dice are left as they were."""
        position: Position | None = self._grading.position
        if position is not None:
            self._state["CURRENT_CUP"] = _listed(position.cup)
            self._state["CURRENT_HAND"] = _listed(position.feet_dice)
            self._state["ROLLED_BRAINS_DETAILS"] = _listed(position.brain_dice)


def _listed(dice: dict[str, int]) -> list[str]:
    return [colour for colour, count in dice.items() for _ in range(count)]


def _roll_by_the_referee() -> Any:
    """It runs as the package's `roll`, and so among that package's names."""
    return globals()["_roll_of_the_referee"]()


def is_for_the_package(bot: Any) -> bool:
    """Whether it is such a bot, or the class of one."""
    return callable(getattr(bot, "turn", None))
