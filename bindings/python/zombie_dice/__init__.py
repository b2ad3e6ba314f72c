"""Zombie Dice, solved: exact chances of winning, and the best move in any position.

>>> import zombie_dice as zd
>>> advice = zd.Advisor().advise(scores=[5, 7], brains="ggy", shotguns="r", feet="g")
>>> advice.best, round(advice.win["roll"], 4), advice.exact
('roll', 0.5438, True)

`Advisor` answers questions, `evaluate`, `simulate` and `grade` judge strategies, `Game` plays and records a game,
and `solve` makes a table. Bad input raises `Error`, which is a `ValueError`, and a file that fails raises `OSError`.

Zombie Dice belongs to Steve Jackson Games. This project is unofficial.
"""

from ._advice import Advice, BrainsAdvice, TurnsAdvice
from ._advisor import Advisor
from ._charts import Chart
from ._evaluation import Duel, Evaluation, Fairness, RoundRobin, TurnEvaluation, evaluate, fairness
from ._game import Game, Move, WinChances, review, standings
from ._grading import Grade, Grades, grade
from ._native import (
    Error,
    NotExactError,
    PlayError,
    Position,
    PositionError,
    RecordError,
    Rules,
    RulesError,
    StrategyError,
    TableError,
    TooLargeError,
    __version__,
)
from ._review import Review, Standings
from ._rows import Rows
from ._simulation import Simulation, Solo, simulate, simulate_solo
from ._strategies import Card, Strategy, cheat_sheet
from ._tables import Cost, Table, TableInfo, Verification, solve, solve_cost
from ._tournament import TournamentBot
from ._types import Action

__all__ = [
    "Action",
    "Advice",
    "Advisor",
    "BrainsAdvice",
    "Card",
    "Chart",
    "Cost",
    "Duel",
    "Error",
    "Evaluation",
    "Fairness",
    "Game",
    "Grade",
    "Grades",
    "Move",
    "NotExactError",
    "PlayError",
    "Position",
    "PositionError",
    "RecordError",
    "Review",
    "RoundRobin",
    "Rows",
    "Rules",
    "RulesError",
    "Simulation",
    "Solo",
    "Standings",
    "Strategy",
    "StrategyError",
    "Table",
    "TableError",
    "TableInfo",
    "TooLargeError",
    "TournamentBot",
    "TurnEvaluation",
    "TurnsAdvice",
    "Verification",
    "WinChances",
    "__version__",
    "cheat_sheet",
    "evaluate",
    "fairness",
    "grade",
    "review",
    "simulate",
    "simulate_solo",
    "solve",
    "solve_cost",
    "standings",
]
