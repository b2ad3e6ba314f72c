"""Stepping through a game, and Al Sweigart's tournaments."""

import copy
import math
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CHECKOUT

import zombie_dice as zd


def test_a_game_with_real_dice():
    game = zd.Game(["Ann", "Bob"], scores=[11, 12])
    assert str(game.roll("gb yb rs")) == "Ann rolls green brain, yellow brain, red shotgun."
    assert game.position == zd.Position("11,12 brains=gy shotguns=r")
    assert (game.stop().brains, game.scores, game.mover) == (2, (13, 12), 1)
    assert game.play("bank 1").kind == "whole-turn"
    assert (game.position, game.over) == (None, False)
    assert [game.roll(dice).outcome for dice in ["gb gb gb", "gb gf gf"]] == ["rolled-off"] * 2
    assert (game.winners, game.over, game.seed, game.chances().chances) == ((0,), True, None, [1, 0])
    assert game.undo()
    assert not game.over


def test_changes_at_the_table():
    game = zd.Game(["Ann", "Bob"])
    moves = [game.play(line) for line in ["join Cy with 3", "score Bob 7", "leave Ann"]]
    assert [move.player for move in moves] == ["Cy", "Bob", "Ann"]
    assert (game.players, game.position.scores) == (("Ann", "Bob", "Cy"), (7, 3))


@pytest.mark.parametrize(
    ("move", "cause"), [("stop", "first roll is forced"), ("gb gb", "impossible"), ("hint", "no move"), ("bus", "Bus")]
)
def test_a_refused_move_changes_nothing(move, cause):
    game = zd.Game()
    with pytest.raises(zd.PlayError, match=cause):
        game.play(move)
    assert game == zd.Game()


def test_a_copy_goes_its_own_way_with_the_same_dice():
    game = zd.Game(seed=1)
    twin = copy.copy(game)
    move = game.roll()
    assert twin != game
    assert twin.roll() == move


def test_a_function_plays_as_its_built_in_twin():
    def finished(strategy):
        game = zd.Game(["A", "B"], bots={"A": strategy, "B": "hard"}, seed=2)
        return game.advance()

    assert finished(lambda p: p.brains < 3) == finished("brains:3")


def test_the_moves_of_advance_are_those_of_playing_one_by_one():
    by_hand = zd.Game(["A", "B"], seed=2)
    expected = []
    while not by_hand.over:
        position = by_hand.position
        expected.append(by_hand.play("stop" if position and position.brains >= 3 else "roll"))

    game = zd.Game(["A", "B"], bots={"A": "brains:3", "B": "brains:3"}, seed=2)
    moves = game.advance()
    game.undo()
    assert pickle.loads(pickle.dumps(moves)) == expected
    assert [(str(move), move.scores) for move in moves] == [(str(move), move.scores) for move in expected]


@pytest.mark.parametrize(
    ("kind", "read"),
    [("table", zd.Table.load), ("record", zd.Game.load), ("rules", zd.Rules), ("strategy", zd.cheat_sheet)],
)
def test_every_stored_format_opens(kind, read):
    opened = [read(path) for path in (CHECKOUT / "tests/data/formats").glob(f"{kind}-*")]
    assert len(opened) >= 2


def test_a_record_that_is_cut_short_is_read_with_a_warning():
    Path("cut.txt").write_text("zombie-dice record 1\nplayers: Ann, Bob\nAnn: gb gb rs\nAnn: stop\nBob: gb g")
    with pytest.warns(UserWarning, match="cut short in line 5"):
        assert zd.Game.load("cut.txt").scores == (2, 0)


def test_a_name_stays_text():
    name = "=<script>"
    game = zd.Game([name, "Bob"])
    game.play("bank 3")
    game.play("bust")
    assert game.review().rows["player"].tolist() == [name, "Bob"]
    for drawn in [game._repr_html_(), game.review()._repr_html_()]:
        assert "&lt;script&gt;" in drawn
        assert name not in drawn


def test_the_bot_wins_as_often_as_it_should_under_an_outside_referee(engine):
    bot, rival = zd.TournamentBot(), engine.examples.MinNumShotgunsThenStopsZombie("timid", 2)
    games = [engine.runGame([bot, rival])["SCORES"] for _ in range(3_000)]
    share = (
        sum((scores["Solver"] > scores["timid"]) + (scores["Solver"] >= scores["timid"]) for scores in games) / 6_000
    )
    exact = zd.evaluate("optimal", "shotguns:2", rules=zd.Rules("official", tie="one-round")).first
    assert share == pytest.approx(exact, abs=3 * math.sqrt(0.25 / len(games)))


@pytest.mark.parametrize(("players", "games"), [(3, 300), (8, 60), (101, 1)])
def test_the_bot_plays_against_any_number(engine, players, games):
    rivals = [engine.examples.RandomCoinFlipZombie(f"coin {number}") for number in range(players - 1)]
    engine.runTournament([zd.TournamentBot(), *rivals], games)
    wins = engine.TOURNAMENT_STATE["WINS"]
    assert engine.TOURNAMENT_STATE["GAME_NUMBER"] == games
    assert games == 1 or max(wins, key=wins.get) == "Solver"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_bot_outlasts_one_that_crashes(engine, monkeypatch):
    class Crashing:
        def turn(self, _):
            raise RuntimeError

    monkeypatch.setattr(engine, "EXCEPTIONS_LOSE_GAME", True)
    assert engine.runGame([Crashing(), zd.TournamentBot()])["SCORES"]["Solver"] >= 13


def test_a_record_keeps_its_comments():
    written = "# Friday\nzombie-dice record 1\nplayers: Ann, Bob\nmoves:\nAnn: gb gb rs  # lucky\n# tea\n"
    Path("game.txt").write_text(written)
    game = copy.deepcopy(zd.Game.load("game.txt"))
    game.stop()
    game.save("game.txt")
    in_the_newest_version = written.replace("record 1", "record 4")
    assert Path("game.txt").read_text() == f"{in_the_newest_version}Ann: stop  # banks 2, has 2\n"


@pytest.mark.parametrize("imports", ["zombiedice, zombie_dice", "zombie_dice, zombiedice"])
def test_two_bots_of_one_name_play_a_file_with_a_relative_path(imports, tmp_path):
    Path("mine.toml").write_text("stop_at = [4, 3, 1]")
    script = f"""import {imports}
bots = [zombie_dice.TournamentBot(strategy="mine.toml") for _ in range(3)]
zombiedice.runTournament(bots, 30)
print(*sorted(zombiedice.TOURNAMENT_STATE["WINS"]))"""
    shell = {**os.environ, "PWD": str(tmp_path)}
    printed = subprocess.run([sys.executable, "-c", script], env=shell, capture_output=True, text=True, check=True)
    assert printed.stdout.endswith("Solver Solver2 Solver3\n")
