"""A bot for Al Sweigart's `zombiedice` package."""

import os
import sys
from importlib import import_module
from typing import Any

from ._advisor import Advisor
from ._game import Game
from ._native import MOST_PLAYERS, Rules
from ._paths import as_meant
from ._strategies import Strategy
from ._types import FilePath


class TournamentBot:
    """Plays in the tournaments of the `zombiedice` package, against any number of other bots.

    That package's rules are `official` with `tie = "one-round"`. The bot plays them perfectly where a table is
    cached or quick to solve, which it is for up to four players, and otherwise by the estimate.

    Args:
        name: What the tournament calls it.
        strategy: Another named strategy or a strategy file, such as `"short-sheet"`, to play instead. A relative
            path starts from the folder that you were in before `zombiedice` changed it.
    """

    def __init__(self, name: str = "Solver", strategy: FilePath = "best") -> None:
        self._name = name
        self._advisor = Advisor(package_rules())
        self._strategy = Strategy(as_meant(os.fspath(strategy)), self._advisor)

    @property
    def name(self) -> str:
        """What the tournament calls it. Of two with one name, the tournament renames one."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        # The tournament does that only after it has listed the names that it counts wins for.
        tournament = getattr(sys.modules.get("zombiedice"), "TOURNAMENT_STATE", None) or {}
        for tally in (tournament.get("WINS", {}), tournament.get("TIES", {})):
            if self._name in tally:
                tally.setdefault(name, 0)
        self._name = name

    def newGame(self) -> None:
        """Finds the table before the game, so that solving it counts against no turn's time."""
        self._strategy._built_for(self._advisor.rules, min(len(_engine().GAME_STATE["ORDER"]), MOST_PLAYERS))

    def turn(self, state: dict[str, Any]) -> None:
        """Plays a turn. A game of our own follows the dice."""
        engine, rivals = _engine(), self._rivals(state["SCORES"])
        order = [name for name in state["ORDER"] if name == self.name or name in rivals]
        scores = [max(state["SCORES"][name], 0) for name in order]
        game = Game(rules=self._advisor, scores=scores, turn=order.index(self.name) + 1)
        while True:
            move = game.roll(", ".join(f"{colour} {face}" for colour, face in engine.roll()["rolls"]))
            if move.outcome != "continued" or not game.position or self._strategy.act(game.position) == "stop":
                return

    def _rivals(self, scores: dict[str, int]) -> set[str]:
        """The leading others, as many as a game can have. A bot that has crashed has a score of -1 and no turns."""
        leaders = sorted((name for name in scores if name != self.name), key=lambda name: -scores[name])
        return {leaders[0], *(name for name in leaders[: MOST_PLAYERS - 1] if scores[name] >= 0)}

    def __repr__(self) -> str:
        return f"TournamentBot({self.name!r}, {self._strategy.name!r})"


def package_rules() -> Rules:
    """The rules that the `zombiedice` package plays."""
    return Rules("official", tie="one-round")


def _engine() -> Any:
    # Importing it changes the working folder, so that is left to whoever runs a tournament.
    return import_module("zombiedice")
