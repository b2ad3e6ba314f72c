"""Tables, threads, processes, progress and Ctrl-C."""

import logging
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import zombie_dice as zd

# None of these ends within minutes, so a test of them ends only if it can stop them.
ENDLESS = {
    "solve": lambda progress: zd.solve(zd.Rules(target=26), 5, progress=progress),
    "simulate": lambda progress: zd.simulate(["random"] * 2, 10**14, keep_games=False, progress=progress),
    "simulate a function": lambda progress: zd.simulate([bool, "random"], 10**14, keep_games=False, progress=progress),
    "solo": lambda progress: zd.simulate_solo("random", 10**14, keep_games=False, progress=progress),
    "evaluate": lambda progress: zd.evaluate(
        "cheat-sheet", "short-sheet", rules=zd.Rules(target=300), progress=progress
    ),
}


@pytest.fixture
def ctrl_c_is_heeded():
    """A process that a script starts in the background inherits a Ctrl-C that is ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c_is_heeded")
@pytest.mark.parametrize("work", ENDLESS)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_it(work):
    has_begun = threading.Event()
    presser = threading.Thread(target=lambda: has_begun.wait() and os.kill(os.getpid(), signal.SIGINT), daemon=True)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[work](lambda *_: has_begun.set())
    assert zd.Advisor().should_roll("5,7 brains=ggy")


@pytest.mark.parametrize("work", ENDLESS)
def test_an_exception_in_the_progress_function_stops_it_in_any_thread(work):
    def stop(_work, _done):
        raise TimeoutError

    with ThreadPoolExecutor() as pool, pytest.raises(TimeoutError):
        pool.submit(ENDLESS[work], stop).result()


def test_progress_is_reported_on_the_calling_thread():
    reports = []
    zd.solve(zd.Rules(target=9), 3, progress=lambda *report: reports.append((*report, threading.get_ident())))
    assert reports[-1] == ("solving", 1.0, threading.get_ident())
    assert all(0 <= done <= 1 for _, done, _ in reports)


@pytest.mark.parametrize(("progress", "is_drawn"), [(True, True), (False, False), (None, False)])
def test_the_bar(capsys, monkeypatch, progress, is_drawn):
    monkeypatch.setattr("zombie_dice._meter.QUIET_SECONDS", -1)
    zd.simulate(["random"] * 3, 1_000, progress=progress)
    assert ("playing" in capsys.readouterr().err) == is_drawn


def test_an_estimate_can_be_asked_for_in_place_of_a_solve(cache):
    position = "0,0,0 brains=g feet=gg"
    assert zd.Advisor(target=2, estimate=True).advise(position).accuracy == "estimate"
    assert not cache.exists()
    assert zd.Advisor(target=2).advise(position).exact


def test_a_table_is_saved_loaded_and_used(cache):
    table = zd.solve(zd.Rules(target=4), 3, cache=False)
    table.save(Path("three.zdt"))
    assert zd.Table.load("three.zdt") == table
    assert zd.Advisor(tables=["three.zdt"]).advise(scores=[0, 0, 0]).chances == pytest.approx(table.chances)
    assert not cache.exists()


def test_a_cache_that_fails_is_only_a_warning(cache, caplog):
    table = zd.solve(zd.Rules(target=4))
    [kept] = cache.iterdir()
    kept.unlink()
    kept.mkdir()
    assert zd.Advisor(target=4).table() == table
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 2


def work_of_a_process(advisor, seed):
    played = zd.simulate(["optimal", "random"], 2_000, seed=seed, rules=advisor)
    return played, zd.solve(zd.Rules(target=6), 3, cache=False), advisor.advise("14,3,5 turn=2 brains=ggy")


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_give_what_their_parent_gave(method, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    tasks = [(zd.Advisor(target=7), seed) for seed in range(3)]
    expected = [work_of_a_process(*task) for task in tasks]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(work_of_a_process, tasks).get(timeout=300) == expected


def test_threads_share_an_advisor():
    texts = [f"{own},{rival} brains=ggy shotguns=r" for own in range(6) for rival in range(9)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(zd.Advisor(target=6).advise, texts))
    assert answers == [zd.Advisor(target=6).advise(text) for text in texts]


EXIT_MEANWHILE = """
import itertools, threading, time, zombie_dice as zd

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

def begun(*_):
    has_begun.set()
    time.sleep(0.001)
    return "5,7"

kept, has_begun = SlowToGo(), threading.Event()
threading.Thread(target=lambda: {work}, daemon=True).start()
has_begun.wait()
"""


@pytest.mark.parametrize(
    "work",
    [
        "zd.solve(zd.Rules(target=26), 5, progress=begun)",
        "zd.simulate([lambda p: begun() and p.brains < 3] * 2, 10**14, keep_games=False)",
        "zd.evaluate(lambda p: begun() and p.score + p.cup['red'] < 3, 'optimal')",
        "zd.Advisor().advise_many(map(begun, itertools.count()))",
    ],
)
def test_the_interpreter_exits_quietly_while_a_daemon_thread_works(work):
    ended = subprocess.run([sys.executable, "-c", EXIT_MEANWHILE.format(work=work)], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("dice", [{}, {"dice": {"green": 5, "yellow": 4, "red": 2}}])
def test_the_hint_to_solve_names_the_rules_in_use(dice):
    rules = zd.Rules("official", target=40, refill="never", expansions=["heroes"], **dice)
    with pytest.raises(zd.TooLargeError) as refusal:
        zd.Advisor(rules).table(4)
    named = re.search(r"solve\((.*), players=4\)", str(refusal.value))[1]
    assert eval(named, {"zombie_dice": zd}) == rules
