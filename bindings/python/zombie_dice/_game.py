"""A game to step through, write down and go over."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._advice import Advice
from ._advisor import Advisor, AdvisorLike, advisor_for
from ._charts import Chart
from ._figures import Figures
from ._native import PlayError, Position, RecordError, Rules
from ._review import Review, Standings
from ._rows import Rows
from ._strategies import StrategyLike, advisor_with, entry
from ._types import Action, FilePath, Progress, Scores, StrategyFunction


class Move(Figures):
    """A move that was made. Printed, it is told in words.

    Attributes:
        player: The name of whoever made it or, for a change at the table, whom it is about.
        kind: `"decision"`, `"whole-turn"` or `"change"`.
        action: What was decided, unless it is a change.
        roll: The dice, if any were rolled, such as `"gb gf rs"`.
        outcome: `"continued"`, `"bust"`, `"banked"`, `"rolled-off"` or `"changed"`.
        brains: The brains that were banked or rolled off.
        scores: Everyone's score after it.
    """

    player: str
    kind: str
    action: Action | None
    roll: str | None
    outcome: str
    brains: int | None
    scores: list[int]

    if TYPE_CHECKING:
        _untold: tuple[_Telling, int]

    def _tell(self, made: _native._Made, players: tuple[str, ...]) -> Move:
        (keys, words), outcome, brains = made
        shown = {"player": players[keys["seat"] - 1], **{key: keys[key] for key in ("kind", "action", "roll")}}
        super().__init__({**shown, "outcome": outcome, "brains": brains, "scores": keys["scores"]}, words)
        return self

    def _facts(self) -> dict[str, Any]:
        """Its attributes. Those of a move that `advance` made are worked out when they are first wanted."""
        facts = vars(self)
        if (untold := facts.get("_untold")) is not None:
            telling, place = untold
            self._tell(telling.moves[place], telling.players)
            facts.pop("_untold", None)
        return facts

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in self._facts():
                raise AttributeError(f"a move has no attribute {name!r}")
            return vars(self)[name]

    def __dir__(self) -> Iterable[str]:
        self._facts()
        return super().__dir__()

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Move) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return self._facts()


class _Telling:
    """The moves of one `advance`, which are all told when the first of them is read."""

    def __init__(self, untold: _native.Untold, players: tuple[str, ...]) -> None:
        self._untold = untold
        self.players = players

    @cached_property
    def moves(self) -> list[_native._Made]:
        return self._untold.tell()


class WinChances(Figures):
    """Each player's chance of winning, in the order of the players, and whether they are `exact`."""

    chances: list[float]
    exact: bool


class Game:
    """A game with its players and every move so far.

    Args:
        players: Their names in seat order, or how many there are.
        rules: A preset, a rules file, `Rules`, or an `Advisor` whose rules and tables are to be used.
        bots: For a player's name, the strategy that `advance` plays for them.
        seed: The same seed and the same choices give the same game. Without one, the dice are random.
        scores: The scores to start from.
        turn: Whose turn it is then, counted from 1.
        first: Who begins or began the game, counted from 1.

    >>> game = Game(["Ann", "Bob"])
    >>> game.roll("gb gb rs").outcome, game.stop().brains, game.scores
    ('continued', 2, (2, 0))
    """

    def __init__(
        self,
        players: Iterable[str] | int | None = None,
        rules: AdvisorLike = None,
        *,
        bots: Mapping[str, StrategyLike] | None = None,
        seed: int | None = None,
        scores: Scores | None = None,
        turn: int | None = None,
        first: int | None = None,
    ) -> None:
        bots = dict(bots or {})
        self._advisor = advisor_with(bots.values(), rules)
        if isinstance(players, str):
            raise TypeError('the players are a list of names, such as ["Ann", "Bob"], or a number')
        if not isinstance(players, Iterable):
            count = _native.count_players(self._advisor, players, scores)
            players = [f"Player {number}" for number in range(1, count + 1)]
        names = list(players)
        entries = {name: entry(bot)[1] for name, bot in bots.items()}
        for name in entries.keys() - names:
            raise RecordError(f"there is a bot for {name!r}, but the players are {names}")
        named = {name: strategy for name, strategy in entries.items() if isinstance(strategy, str)}
        seats = [(name, named.get(name)) for name in names]
        self._record = _native.Record(self._advisor.rules, seats, (scores, turn, first))
        self._functions: dict[int, StrategyFunction] = {
            names.index(name): function for name, function in entries.items() if not isinstance(function, str)
        }
        if seed is not None:
            self._record.set_seed(seed)

    @classmethod
    def load(cls, path: FilePath, advisor: Advisor | None = None) -> Game:
        """Reads a record's file, whether Python, the command line or a person wrote it.

        An `advisor` for its rules may be given, for its tables and its `progress`.
        """
        return cls._of(_native.Record.load(path), advisor)

    @classmethod
    def from_text(cls, text: str, advisor: Advisor | None = None) -> Game:
        """Reads a record's text, as `load` reads its file."""
        return cls._of(_native.Record.parse(text), advisor)

    @classmethod
    def _of(cls, record: _native.Record, advisor: Advisor | None) -> Game:
        game = cls.__new__(cls)
        game._record, game._advisor, game._functions = record, advisor_for(advisor or record.rules), {}
        if game._advisor.rules != record.rules:
            raise RecordError(f"the record is of a game under `{record.rules}`, not `{game._advisor.rules}`")
        if record.cut_short is not None:
            words = f"the record is cut short in line {record.cut_short}; it is read up to its last whole move"
            warnings.warn(words, stacklevel=3)
        return game

    def to_text(self) -> str:
        """The text of its record. A bot that is a function is written as a person."""
        return self._record.to_text()

    def save(self, path: FilePath) -> None:
        """Writes its record, comments and all. An old file stays whole unless the new one is complete."""
        _native.save_text(path, self.to_text())

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._advisor.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names in seat order. Those who joined come last, and those who left are still listed."""
        return tuple(self._record.players)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's banked score."""
        return tuple(self._record.scores)

    @property
    def mover(self) -> int | None:
        """The index in `players` of who is to move, until the game is over."""
        return self._record.mover

    @property
    def winners(self) -> tuple[int, ...]:
        """Once the game is over, the index in `players` of the winner, or of each who shares the win."""
        return tuple(self._record.winners)

    @property
    def over(self) -> bool:
        """Whether the game is over."""
        return self.mover is None

    @property
    def position(self) -> Position | None:
        """The decision at hand, or `None` in a roll-off and once the game is over."""
        return self._record.position

    @property
    def seed(self) -> int | None:
        """The seed of the dice, once the game has one."""
        return self._record.seed

    def play(self, move: str) -> Move:
        """Makes a move, written as it would be typed to `zombie-dice coach`. A refused move changes nothing.

        It is an action (`"roll"`, `"stop"` or `"bus"`), how real dice landed (`"gb gf rs"`), a whole turn
        (`"bank 3"` or `"bust"`), or a change at the table (`"score Bob 7"`, `"join Cy"` or `"leave Ann"`).
        """
        while (made := self._record.play(move)) is None:
            self._seed_at_random()
        return Move.__new__(Move)._tell(made, self.players)

    def roll(self, dice: str = "roll") -> Move:
        """Rolls the dice or, if they are given, notes how real ones landed."""
        return self.play(dice)

    def stop(self) -> Move:
        """Banks the turn's brains."""
        return self.play("stop")

    def advance(self) -> list[Move]:
        """Makes the bots' moves and the forced rolls, until a person must decide or the game is over."""
        self._seed_at_random()
        untold = _native.Record.advance(self._record, self._advisor, self._functions)
        telling = _Telling(untold, self.players)
        moves = list(map(object.__new__, [Move] * len(untold)))
        for place, move in enumerate(moves):
            move._untold = telling, place
        return moves

    def undo(self) -> bool:
        """Takes the last move back, and returns whether there was one."""
        return self._record.undo()

    def advise(self, *, explain: bool = False) -> Advice:
        """Advice for the mover, as from `Advisor.advise`."""
        if self.position is None:
            raise PlayError("the game is over" if self.over else "a roll-off has nothing to decide")
        return self._advisor.advise(self.position, explain=explain)

    def chances(self) -> WinChances:
        """Every player's chance with best play from here, at any moment of the game."""
        chances, exact, words = _native.Record.chances(self._record, self._advisor)
        return WinChances({"chances": chances, "exact": exact}, words)

    def review(self, *, every_decision: bool = False, progress: Progress = None) -> Review:
        """Goes over the game. Its text lists only the mistakes, unless `every_decision` is given."""
        advisor = advisor_for(self._advisor, progress)
        report, rows, chart = _native.Record.review(self._record, advisor, bool(every_decision))
        return Review(report, Rows(rows), Chart(*chart))

    def _seed_at_random(self) -> None:
        if self.seed is None:
            self._record.set_seed(int.from_bytes(os.urandom(4), "little"))

    def __eq__(self, other: object) -> bool:
        return self._record == other._record if isinstance(other, Game) else NotImplemented

    def __copy__(self) -> Game:
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self), _record=self._record.copy())
        return copy

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_record": self.to_text()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _record=_native.Record.parse(state["_record"]))

    def __str__(self) -> str:
        return self._record.standing()

    def __repr__(self) -> str:
        return f"<Game: {' '.join(str(self).split())}>"

    def _repr_html_(self) -> str:
        from html import escape

        return f"<div><pre>{escape(str(self))}</pre>{self.position._repr_svg_() if self.position else ''}</div>"


def review(game: Game | FilePath, *, every_decision: bool = False, progress: Progress = None) -> Review:
    """Goes over a game, or the game in a record's file: its blunders, and luck apart from skill."""
    loaded = game if isinstance(game, Game) else Game.load(game)
    return loaded.review(every_decision=every_decision, progress=progress)


def standings(games: Iterable[Game | FilePath], *, progress: Progress = None) -> Standings:
    """Each name's games, wins, error rate and luck, over games or the files of their records.

    A game or a file that is given twice counts once.
    """
    if isinstance(games, str | bytes):
        raise RecordError("`standings` takes a list of games or files; `review` takes one")
    different: dict[object, Game] = {}
    for given in games:
        if isinstance(given, Game):
            different[id(given)] = given
        else:
            game = Game.load(given)
            file = os.stat(given)
            different[file.st_dev, file.st_ino or os.path.realpath(given)] = game
    loaded = list(different.values())
    # Games under the same rules share their tables.
    advisors = {game.rules: advisor_for(game._advisor, progress) for game in loaded}
    return Standings(*_native.standings([(game._record, advisors[game.rules]) for game in loaded]))
