"""What a bot of `zombiedice` is shown when it is graded, held to that package's own code."""

import copy
import random
from collections import Counter

import pytest

import zombie_dice as zd

DICE_KEYS = ["CURRENT_CUP", "CURRENT_HAND", "ROLLED_BRAINS_DETAILS", "SHOTGUNS_ROLLED", "BRAINS_ROLLED"]


class Witness:
    """Rolls until it is shown `None`, and notes the dice at the start of each turn and after each roll."""

    def __init__(self, engine):
        self.engine = engine
        self.turns = []

    def dice(self):
        return copy.deepcopy({key: self.engine.GAME_STATE[key] for key in DICE_KEYS})

    def turn(self, state):
        rolls = []
        self.turns.append((self.dice(), rolls))
        while not rolls or rolls[-1][0] is not None:
            result = self.engine.roll()
            rolls.append((result, self.dice()))


@pytest.fixture
def witness(engine):
    bot = Witness(engine)
    assert zd.grade([bot], 250).bots[0].problem is None
    return bot


def test_the_package_shows_the_same_for_the_same_dice(engine, witness, monkeypatch):
    drawn = []
    faces = []
    monkeypatch.setattr(random, "choice", lambda cup: drawn.pop(0))
    monkeypatch.setattr(engine, "rollDie", lambda colour: engine.DieRoll(colour, faces.pop(0)))
    monkeypatch.setitem(engine.GAME_STATE, "CURRENT_ZOMBIE", "Witness")
    refills = 0
    for start, rolls in witness.turns:
        engine.GAME_STATE.update(copy.deepcopy(start))
        for result, dice_after in rolls:
            cup_before = len(engine.GAME_STATE["CURRENT_CUP"])
            if result is not None:
                faces[:] = [die.icon for die in result["rolls"]]
                drawn[:] = [die.color for die in result["rolls"][len(engine.GAME_STATE["CURRENT_HAND"]) :]]
            assert engine.roll() == result
            assert witness.dice() == dice_after
            refills += len(dice_after["CURRENT_CUP"]) > cup_before
    assert refills > 10


def test_the_cup_and_the_draw_are_shuffled_and_neither_foretells_the_other(witness):
    tops = [start["CURRENT_CUP"][0] for start, _ in witness.turns]
    firsts = [rolls[0][0]["rolls"][0].color for _, rolls in witness.turns]
    shares = {"green": 6 / 13, "yellow": 4 / 13, "red": 3 / 13}
    for colours in [tops, firsts]:
        assert {colour: count / len(tops) for colour, count in Counter(colours).items()} == pytest.approx(
            shares, abs=0.05
        )
    agreement = sum(top == first for top, first in zip(tops, firsts, strict=True)) / len(tops)
    assert agreement == pytest.approx(sum(share**2 for share in shares.values()), abs=0.05)


@pytest.mark.parametrize(
    "rules", [zd.Rules("team-2", target=8), zd.Rules(target=5, dice={"green": 5}, refill="end-turn")]
)
def test_a_forced_stop_is_never_shown_as_a_bust(engine, rules):
    bot = Witness(engine)
    row = zd.grade([bot], 1_000, rules=rules).bots[0]
    last_rolls = [rolls[-1] for _, rolls in bot.turns]
    assert {(result is None, dice["SHOTGUNS_ROLLED"] >= 3) for result, dice in last_rolls} == {
        (True, True),
        (False, False),
    }
    exact = zd.evaluate("never-stop", "optimal", rules=rules).average
    assert row.wins == pytest.approx(exact, abs=row.high - row.low)


def test_a_bot_sees_its_games_and_its_tournament(engine):
    class Keeper(engine.examples.MinNumShotgunsThenStopsZombie):
        def __init__(self):
            super().__init__(7)
            self.tallies = []
            self.ends = []

        def newGame(self):
            self.tallies.append(copy.deepcopy(engine.TOURNAMENT_STATE))

        def endGame(self, state):
            self.ends.append(state)

    bot = Keeper()
    before = engine.TOURNAMENT_STATE
    zd.grade([bot], 20)
    assert [end["ORDER"].index("7") for end in bot.ends] == [0, 1] * 10
    assert all(max(end["SCORES"].values()) >= 13 for end in bot.ends)
    wins = sum(end["SCORES"]["7"] > end["SCORES"]["Solver"] for end in bot.ends[:-1])
    assert (bot.tallies[-1]["GAME_NUMBER"], bot.tallies[-1]["WINS"]["7"]) == (19, wins)
    assert engine.TOURNAMENT_STATE is before
