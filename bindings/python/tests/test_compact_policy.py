"""The compact policy, read by the reader that the manual shows."""

import gzip
import re
from pathlib import Path

import pytest
from conftest import CHECKOUT

import zombie_dice as zd


@pytest.fixture
def reader(capsys):
    Path("common.zdp").write_bytes(zd.Advisor().compact_policy())
    manual = (CHECKOUT / "docs/compact-policy.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert capsys.readouterr().out == "roll\n"
    return names


def test_it_is_the_shipped_file():
    written = zd.Advisor().compact_policy()
    assert written == (CHECKOUT / "policy/files/common.zdp").read_bytes()
    assert len(gzip.compress(written)) <= 40_000


@pytest.mark.parametrize(
    ("rules", "turns"),
    [
        ("", [([5, 7], 1), ([12, 0], 2), ([9, 15], 1)]),
        ("preset = 'official'", [([5, 7], 1), ([5, 7], 2), ([14, 3], 2), ([14, 14], 1), ([16, 14], 2)]),
        ("preset = 'team-2'\nmax_rolls = [2, 3]\ntarget = 8", [([3, 6], 2)]),
        (
            "expansions = 'school-bus'\ntarget = 4\ndice = { green = 2, hunk = 1, hottie = 1, santa = 1 }",
            [([1, 3], 1), ([2, 7], 1)],
        ),
    ],
)
def test_the_manuals_reader_plays_as_the_solver_does(reader, rules, turns):
    advisor = zd.Advisor(zd.Rules.from_toml(rules))
    lists = reader["load"](advisor.compact_policy())
    kinds = bytes(lists[9]).decode().split()
    for scores, turn in turns:
        rows = advisor.policy(scores, turn=turn, max_brains=12).to_pandas()
        for row in rows.sample(500, replace=True, random_state=1).to_dict("records"):
            places = ["shotguns", "feet", "cup", "eaten"]
            dice = [[row.get(f"{place}_{kind}", 0) for kind in kinds] for place in places]
            gift = row.get("helmet", 0) + 2 * row.get("drink", 0)
            extras = [row["blasts"] - sum(dice[0]), gift, row.get("bus", 0), row.get("rolls", 0)]
            seat = turn - 1
            action = reader["best_action"](lists, seat, scores[seat], scores[1 - seat], row["brains"], *dice, extras)
            assert row[f"win_{action}"] == pytest.approx(row[f"win_{row['best']}"], rel=1e-11)


@pytest.mark.parametrize(
    "change", [{"brains": 4}, {"feet": [4, 0, 0]}, {"feet": [1, 0, 0, 1]}, {"extras": [0, 1]}, {"own": 13}]
)
def test_the_manuals_reader_refuses_what_no_play_reaches(reader, change):
    example = {"own": 5, "rival": 7, "brains": 3, "shotguns": [0, 0, 1], "feet": [1, 0, 0], "cup": [3, 3, 2]}
    with pytest.raises(ValueError, match=r"no play reaches|not in range"):
        reader["best_action"](reader["policy"], 0, **(example | change))


def test_a_game_that_can_have_none_is_refused():
    with pytest.raises(zd.TooLargeError, match="64 MB"):
        zd.Advisor(zd.Rules(target=200)).compact_policy()
    with pytest.raises(zd.RulesError, match="two sides"):
        zd.Advisor(zd.Rules.from_toml("preset = 'team-2'\nmax_rolls = [2, 3, 2]")).compact_policy()


def test_the_chart_of_when_to_stop_is_the_command_lines(program):
    zd.Advisor().stop_at_chart(brains="ggy", shotguns="r", feet="g").save("chart.svg")
    assert Path("chart.svg").read_text(encoding="utf-8") == program("chart stop-at --brains ggy --shotguns r --feet g")
