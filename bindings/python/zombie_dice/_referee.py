"""Our dice and our rules for a bot that was written for Al Sweigart's `zombiedice` package."""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any

from . import _native
from ._native import Rules, StrategyError
from ._proctor import Clock

# What that package calls each face.
ICONS = {"brain": "brains", "feet": "footsteps", "shotgun": "shotgun"}
# A bot that rolls so often after its turn is over is taken never to notice.
MOST_IDLE_ROLLS = 1_000


class _ForcedStop(BaseException):
    """Ends a bot's `turn` from within `roll`, where the rules allow no more rolls. The package has no such rule."""


class Referee:
    """Plays that package's part: it keeps `GAME_STATE`, answers `roll()`, and calls the bot's methods."""

    def __init__(self, bot: Any, rules: Rules, grading: _native.Grading, clock: Clock, seed: int) -> None:
        if "zombiedice" not in sys.modules:
            raise StrategyError("it has a `turn` method, but `zombiedice` is not imported, so it has nothing to roll")
        if not _native.has_plain_dice(rules):
            raise StrategyError("a bot of `zombiedice` knows only dice with single brains, feet and single shotguns")
        self._engine = sys.modules["zombiedice"]
        self._state: dict[str, Any] = self._engine.GAME_STATE
        self._bot = bot
        self._full_cup = list(Counter(rules.dice).elements())
        self._shotguns_to_bust = rules.shotguns
        self._grading = grading
        self._clock = clock
        # The bot's own `random` has the bare seed, and must not foretell the order of the dice.
        self._shuffle = random.Random(f"referee {seed}").shuffle
        self._shotguns = 0
        self._idle_rolls = 0

        # A bot finds its own score by its name.
        self._name = name_in_a_tournament(bot)
        if getattr(bot, "name", None) != self._name:
            bot.name = self._name
        self._rival = "Solver" if self._name != "Solver" else "Solver2"
        names = [self._name, self._rival]
        self._tournament: dict[str, Any] = tournament_state(names, games_played=0)

    @contextmanager
    def presiding(self) -> Iterator[None]:
        """Meanwhile the package's `roll` is ours. A bot may have imported it by name, so its body is replaced."""
        roll = self._engine.roll
        names = vars(self._engine)
        own_body = roll.__code__
        own_state = dict(self._state)
        own_tournament = names["TOURNAMENT_STATE"]
        names.update(_roll_of_the_referee=self._roll, TOURNAMENT_STATE=self._tournament)
        roll.__code__ = _roll_by_the_referee.__code__
        try:
            yield
        finally:
            roll.__code__ = own_body
            del names["_roll_of_the_referee"]
            names["TOURNAMENT_STATE"] = own_tournament
            self._state.clear()
            self._state.update(own_state)

    def play_game(self) -> None:
        seat, _ = self._grading.standing
        order = [self._name, self._rival] if seat == 0 else [self._rival, self._name]
        self._state.update(ORDER=list(order), SCORES=dict.fromkeys(order, 0), ROUND=0)
        if hasattr(self._bot, "newGame"):
            self._clock.call(self._bot.newGame)

        while self._grading.next_turn():
            self._show_scores(order)
            self._play_turn()

        self._show_scores(order)
        self._state["CURRENT_ZOMBIE"] = order[-1]
        if hasattr(self._bot, "endGame"):
            self._clock.call(self._bot.endGame, deepcopy(self._state))
        self._count_the_result(order)

    def _play_turn(self) -> None:
        self._shotguns = 0
        self._idle_rolls = 0
        cup = list(self._full_cup)
        self._shuffle(cup)
        self._state["ROUND"] += 1
        self._state.update(CURRENT_CUP=cup, CURRENT_HAND=[], ROLLED_BRAINS_DETAILS=[])
        self._state.update(CURRENT_ZOMBIE=self._name, SHOTGUNS_ROLLED=0, BRAINS_ROLLED=0, TURN_START_TIME=time.time())

        copy = {key: value.copy() if isinstance(value, list | dict) else value for key, value in self._state.items()}
        with suppress(_ForcedStop):
            self._clock.call(self._bot.turn, copy)
        self._grading.end_turn()

    def _roll(self) -> dict[str, Any] | None:
        """What the package's own `roll` returns, which is `None` only after a bust."""
        self._clock.stop()
        try:
            dice = self._grading.roll()
            if dice is not None:
                return self._show_roll(dice)
            self._idle_rolls += 1
            if self._idle_rolls > MOST_IDLE_ROLLS:
                self._clock.halt("it never ended its turn: it kept calling `roll` once the turn was over")
        finally:
            self._clock.start()

        if self._shotguns < self._shotguns_to_bust:
            raise _ForcedStop
        return None

    def _show_roll(self, dice: list[tuple[str, str]]) -> dict[str, Any]:
        """Moves the dice between the lists of `GAME_STATE` as the package would, and returns its account of them."""
        cup, hand, brains = (self._state[key] for key in ("CURRENT_CUP", "CURRENT_HAND", "ROLLED_BRAINS_DETAILS"))
        if len(cup) + len(hand) < len(dice):
            cup.extend(brains)
            brains.clear()

        # The feet come first, in the order in which they are held, and then the dice in the order of their drawing.
        drawn = [self._engine.DieRoll(colour, ICONS[face]) for colour, face in dice]
        self._shuffle(drawn)
        held = _take(drawn, hand)
        for die in drawn:
            with suppress(ValueError):
                cup.remove(die.color)
        rolls = held + drawn

        hand[:] = [die.color for die in rolls]
        for die in rolls:
            if die.icon != "footsteps":
                hand.remove(die.color)
        brains.extend(die.color for die in rolls if die.icon == "brains")

        # Rules other than the package's may refill the cup in another way.
        if (position := self._grading.position) is not None:
            _correct(cup, position.cup)
            _correct(hand, position.feet_dice)
            _correct(brains, position.brain_dice)

        icons = [die.icon for die in rolls]
        counts = {icon: icons.count(icon) for icon in ("shotgun", "footsteps", "brains")}
        self._shotguns += counts["shotgun"]
        self._state["SHOTGUNS_ROLLED"] = self._shotguns
        self._state["BRAINS_ROLLED"] += counts["brains"]
        return {**counts, "rolls": rolls}

    def _show_scores(self, order: list[str]) -> None:
        _, scores = self._grading.standing
        self._state["SCORES"].update(zip(order, scores, strict=True))

    def _count_the_result(self, order: list[str]) -> None:
        _, scores = self._grading.standing
        leaders = [name for name, score in zip(order, scores, strict=True) if score == max(scores)]
        tally = self._tournament["WINS" if len(leaders) == 1 else "TIES"]
        for name in leaders:
            tally[name] += 1
        self._tournament["GAME_NUMBER"] += 1


def _take(dice: list[Any], colours: list[str]) -> list[Any]:
    """Takes out of `dice` the first die of each of these colours, where there is one."""
    taken = []
    for colour in colours:
        if (die := next((die for die in dice if die.color == colour), None)) is not None:
            dice.remove(die)
            taken.append(die)
    return taken


def _correct(dice: list[str], counts: dict[str, int]) -> None:
    """Adds to the list or takes from it until it has so many of each colour."""
    for colour, count in counts.items():
        missing = count - dice.count(colour)
        dice.extend([colour] * missing)
        for _ in range(-missing):
            dice.remove(colour)


def _roll_by_the_referee() -> Any:
    """The body that the package's `roll` is given, which therefore runs among that package's names."""
    return globals()["_roll_of_the_referee"]()


def is_for_the_package(bot: Any) -> bool:
    """Whether it is such a bot, or the class of one."""
    return callable(getattr(bot, "turn", None))


def is_an_example(bot: Any) -> bool:
    """Whether it is one of the bots that come with the package."""
    return type(bot).__module__ == "zombiedice.examples"


def name_in_a_tournament(bot: Any) -> str:
    """What the package calls a bot."""
    name = getattr(bot, "name", None)
    return type(bot).__name__ if name is None else str(name)


def tournament_state(names: list[str], games_played: int) -> dict[str, Any]:
    """The package's `TOURNAMENT_STATE`, with no win or tie counted."""
    return {"GAME_NUMBER": games_played, "WINS": dict.fromkeys(names, 0), "TIES": dict.fromkeys(names, 0)}
