"""Students' files, each run in a process of its own."""

import json
import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

import zombie_dice as zd

GAMES = 40
PLAY = "def play(p): return p.shotguns < 2\n"
LIMIT = """
import zombiedice

class Limit:
    def __init__(self, name, limit=1):
        self.name = name
        self.limit = limit

    def turn(self, state):
        shotguns = 0
        while shotguns < self.limit and (dice := zombiedice.roll()):
            shotguns += dice["shotgun"]

coin = zombiedice.examples.RandomCoinFlipZombie("coin")
"""
ENTER = LIMIT + "zombiedice.runTournament([Limit('mine', 2), coin], 10)\n"
SLEEPS_IN_C = "import re\ndef hang(): re.match('(a+)+$', 'a' * 99 + 'b')\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# My bot"}, *code]})


def graded(files, **arguments):
    """The rows, by name, for a folder with these files."""
    for name, text in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return {row.name: row for row in zd.grade("class", GAMES, rules="common", **arguments).bots}


@cache
def by_function(limit):
    return zd.grade([f"shotguns:{limit}"], GAMES).bots[0].wins


def by_zombiedice(engine, limit):
    """The same seed and the same decisions give the same games, so a bot that stops alike gets this very figure."""
    return zd.grade([engine.examples.MinNumShotgunsThenStopsZombie("", limit)], GAMES, rules="common").bots[0].wins


FUNCTIONS = {
    "a cache and a helper": """
import functools
@functools.lru_cache(None)
def play(p): return p.shotguns < lim(p)
def lim(p): return 2
""",
    "a decorator of its own": "def logged(f): return lambda p: f(p)\n@logged\n" + PLAY,
    "a partial": "from functools import *\ndef under(p, n=1): return p.shotguns < n\nplay = partial(under, n=2)",
    "an object": "class B:\n def __call__(self, p): return p.shotguns < lim(p)\ndef lim(p): return 2\nplay = B()",
    "printing": "import os\ndef play(p):\n print('é', p); os.write(2, b'!')\n return p.shotguns < 2",
    "a test and an exit": PLAY + "def main(argv): assert play\nif __name__ == '__main__': exit(main([]))",
    "waiting for Enter": PLAY + "input('Press Enter')",
    "a thread that never ends": PLAY + "import threading\nthreading.Thread(target=threading.Event().wait).start()",
    "a setting under the guard": "N = 1\ndef play(p): return p.shotguns < N\nif __name__ == '__main__': N = 2",
    "an import": "from _shared import play\ndef _unused(p): return 1",
    "a file beside it": "N = int(open('_limit.txt').read())\ndef play(p): return p.shotguns < N",
    "a game of its own": PLAY + "class Game:\n def turn(self, player): pass",
    "Windows": "\ufeff" + PLAY.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("kind", FUNCTIONS)
def test_a_function_gets_its_own_grade(kind, capfd):
    rows = graded({"ann.py": FUNCTIONS[kind], "_shared.py": PLAY, "_limit.txt": "2"})
    assert {name: row.problem or row.wins for name, row in rows.items()} == {"ann.py: play": by_function(2)}
    assert capfd.readouterr() == ("", "")
    assert not list(Path("class").rglob("__pycache__"))


ENTRIES = {
    "a guard": (LIMIT + "if __name__ == '__main__': zombiedice.runWebGui([Limit('a', 2), coin], 9)", {"a": 2}),
    "an import": ("from _shared import *\nzombiedice.runTournament(zombies=[Limit('a', 2)], numGames=9)", {"a": 2}),
    "twins": (LIMIT + "zombiedice.runTournament((Limit('a', 2), Limit('a')), 9)", {"a": 2, "a (2)": 1}),
    "an exit": (ENTER + "raise SystemExit('Quitting')", {"mine": 2}),
    "single games": (LIMIT + "for _ in range(50): zombiedice.runGame([Limit('a', 2), coin])['SCORES']", {"a": 2}),
    "a setting that changes": (
        LIMIT + "a = Limit('a')\nfor a.limit in [1, 1, 2]: zombiedice.runTournament([a, coin], 9)",
        {"a": 1, "a (2)": 2},
    ),
    "no tournament": (LIMIT + "zombies = (coin, Limit('a', 2), Limit('b'))", {"a": 2, "b": 1}),
    "a loop": (LIMIT + "zombies = [Limit('a', 2), coin]\nfor bot in zombies: print(bot)", {"a": 2}),
    "only a class": (LIMIT, {"Limit": 1}),
    "`bot`": (LIMIT + "Limit('other')\nbot = Limit('a', 2)", {"a": 2}),
}


@pytest.mark.parametrize("kind", ENTRIES)
def test_each_bot_for_zombiedice_gets_its_own_grade(engine, kind):
    text, limits = ENTRIES[kind]
    rows = graded({"ann.py": text, "_shared.py": LIMIT})
    expected = {f"ann.py: {name}": by_zombiedice(engine, limit) for name, limit in limits.items()}
    assert {name: row.problem or row.wins for name, row in rows.items()} == expected


REFUSED = {
    "two functions": (PLAY + "def bold(p): return True", "unclear whether `play` or `bold`"),
    "a helper alone fits": ("def go(p, n): return lim(p) < n\ndef lim(p): return 1", "whether `lim` or `go`"),
    "a test fits": ("def go(p): return True\ndef check(p): return not go(p)\nif 0: check(1)", "`go` or `check`"),
    "other arguments": ("def play(p, n=1): return p.shotguns < n\ndef main(): play(0, 2)", "which arguments `play`"),
    "a class with other arguments": (LIMIT + "def main(): Limit('a', limit=2)", "which arguments `Limit`"),
    "two classes": (LIMIT + "class Bold(Limit): pass", "unclear whether `Limit` or `Bold`"),
    "nothing": ("", "it has no bot"),
    "bad syntax": ("def play(p)\n", "SyntaxError"),
    "a crash": (PLAY + "1 / 0", "ZeroDivisionError at line 2 of ann.py"),
    "an early exit": ("def lim(p): return 1\nexit()\n" + PLAY, "it exited before"),
    "a question": (LIMIT + "zombiedice.runTournament([Limit('a', int(input()))], 9)", "it asked for input before"),
    "a hard exit": ("import os\nos._exit(3)", "ended its process, with the status 3"),
    "grading its own folder": ("import zombie_dice\nzombie_dice.grade('.')", "it has no bot"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_without_a_clear_bot_gets_a_row_that_says_why(kind):
    text, reason = REFUSED[kind]
    [row] = graded({"ann.py": text}).values()
    assert (row.name, row.wins) == ("ann.py", None)
    assert reason in row.problem


def test_a_file_of_helpers_gets_no_grade(engine):
    files = {
        "ann/limits.py": "def lim(p): return 2",
        "ann/main.py": "from limits import lim\ndef play(p): return p.shotguns < lim(p)",
        "bob/bots.py": LIMIT,
        "bob/main.py": "import bots, zombiedice\nzombiedice.runTournament([bots.Limit('mine', 2)], 9)",
    }
    limits, ann, bots, bob = graded(files).values()
    assert (ann.wins, bob.wins) == (by_function(2), by_zombiedice(engine, 2))
    assert limits.problem.startswith("main.py imports it, so it is unclear whether `lim` is a bot")
    assert bots.problem.startswith("main.py imports it, so it is unclear whether `Limit` is a bot")


def test_a_bot_that_hangs_or_ends_its_process_leaves_the_others_their_grades(engine):
    faults = ["hang()", "__import__('os')._exit(0)", "exit()", "while True: zombiedice.roll()"]
    classes = "".join(f"class Bad{n}:\n def turn(self, state):\n  {fault}\n" for n, fault in enumerate(faults))
    entry = "zombiedice.runTournament([Bad0(), Bad1(), Bad2(), Bad3(), Limit('mine', 2)], 9)"
    *bad, mine = graded({"ann.py": LIMIT + SLEEPS_IN_C + classes + entry}, turn_seconds=1).values()
    reasons = ["it was stopped after 1 s", "it ended its process", "SystemExit", "it kept calling `roll`"]
    for row, reason in zip(bad, reasons, strict=True):
        assert row.problem.startswith("in game 1, ")
        assert reason in row.problem
    assert mine.wins == by_zombiedice(engine, 2)


def test_loading_has_a_time_of_its_own():
    files = {"slow.py": "import time\ntime.sleep(1.2)\n" + PLAY}
    assert graded(files, turn_seconds=1)["slow.py: play"].wins == by_function(2)
    rows = graded({"slow.py": SLEEPS_IN_C + "hang()"}, load_seconds=0.5)
    assert rows["slow.py"].problem == "it never finished loading: it was stopped after 0.5 s"


def test_no_file_disturbs_another(engine):
    files = {
        "a/bot.py": "import zombiedice, helper\nzombiedice.roll = None\nbot = helper.play",
        "a/helper.py": PLAY.replace("2", "1"),
        "b/bot.py": "import helper\nbot = helper.play",
        "b/helper.py": PLAY,
        "cy.py": ENTER,
        "zombiedice.py": ENTER,
    }
    rows = graded(files)
    assert (rows["a/bot.py: bot"].wins, rows["b/bot.py: bot"].wins) == (by_function(1), by_function(2))
    assert rows["cy.py: mine"].wins == rows["zombiedice.py: mine"].wins == by_zombiedice(engine, 2)


def test_everything_in_a_folder_gets_a_row():
    Path("class/empty").mkdir(parents=True)
    files = {
        ".DS_Store": b"\0",
        "Doe, Jo/card.toml": "[[line]]\nshotguns = 2\ndo = 'stop'",
        "a.ipynb": notebook("%pip install zombiedice\n!ls", PLAY.replace("2", "1"), "%%time\n" + PLAY),
        "b.ipynb": notebook(PLAY, "1 / 0"),
        "c.ipynb": "{",
        "notes.docx": b"PK",
        "venv/pyvenv.cfg": "",
    }
    rows = {name: row.problem or row.wins for name, row in graded(files).items()}
    assert rows == {
        "Doe, Jo/card.toml": by_function(2),
        "a.ipynb: play": by_function(2),
        "b.ipynb": "it raised ZeroDivisionError at line 1 of cell 2 of b.ipynb: division by zero",
        "c.ipynb": "it cannot be read as a Jupyter notebook",
        "empty": "it is a folder with no file to grade",
        "notes.docx": "it is no Python file (.py), notebook (.ipynb) or strategy file (.toml)",
        "venv": "it is a virtual environment",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="it needs links, and a name that is not UTF-8")
def test_links_and_odd_names_get_rows():
    Path("class").mkdir()
    Path("class/gone.py").symlink_to("nowhere.py")
    Path("class/loop").symlink_to(".")
    rows = graded({os.fsdecode(b"zo\xeb.py"): PLAY})
    assert {name: row.wins for name, row in rows.items()} == {
        "gone.py": None,
        "loop": None,
        "zo\\udceb.py: play": by_function(2),
    }


def test_files_in_a_list_or_a_dict_keep_their_names():
    Path("ann.py").write_text(PLAY)
    assert [row.name for row in zd.grade([Path("ann.py"), "gone.py"], 2).bots] == ["ann.py: play", "gone.py"]
    assert [row.name for row in zd.grade({"Ann": "ann.py"}, 2).bots] == ["Ann"]


def test_a_random_file_gets_the_same_grade_from_the_same_seed():
    text = "import random\nRISK = random.random() * hash('a') % 1\ndef play(p): return random.random() < RISK"
    rows = graded({"a.py": text, "b.py": text})
    assert rows["a.py: play"].wins == rows["b.py: play"].wins is not None


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_an_interrupt_leaves_no_process_behind():
    noted = Path("class/_pids")
    text = """
import os, subprocess, time
helper = subprocess.Popen(["sleep", "60"])
open("_new", "w").write(f"{os.getpid()} {helper.pid}")
os.rename("_new", "_pids")
time.sleep(60)
"""

    def interrupt_once_it_runs(work, share):
        if noted.exists():
            raise KeyboardInterrupt

    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    with pytest.raises(KeyboardInterrupt):
        graded({"ann.py": text}, progress=interrupt_once_it_runs)
    pids = noted.read_text().split()
    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert list(map(is_running, pids)) == [False, False]


@pytest.mark.parametrize(
    "imports",
    ["import os, zombie_dice; os.chdir('here'); import zombiedice", "import os; os.chdir('here'); import zombiedice"],
)
def test_relative_names_work_after_zombiedice_is_imported(imports):
    Path("here/class").mkdir(parents=True)
    Path("here/class/ann.toml").write_text("stop_at = [1000, 5, 1]")
    Path("here/rules.toml").write_text("target = 3")
    code = f"{imports}; import zombie_dice; zombie_dice.grade('class', 2, rules='rules.toml').to_csv('grades.csv')"
    subprocess.run([sys.executable, "-c", code], check=True)
    row = Path("here/grades.csv").read_text().splitlines()[1]
    assert row.startswith('"ann.toml",0.')
    assert "target = 3" in row
