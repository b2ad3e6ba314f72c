import importlib
import json
import os
import random
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Each test has a home and a working folder of its own. This is where its tables are cached."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("ZOMBIE_DICE_CACHE", str(folder))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """Al Sweigart's package, with seeded dice. Importing it changes the working folder."""
    module = importlib.import_module("zombiedice")
    monkeypatch.chdir(tmp_path)
    random.seed(1)
    return module


@pytest.fixture(scope="session")
def program():
    """Runs the command line and returns what it prints. `ZOMBIE_DICE_PROGRAM` may name one that is built already."""
    path = os.environ.get("ZOMBIE_DICE_PROGRAM")
    if path is None:
        build = ["cargo", "build", "--quiet", "--locked", "--target-dir", "target", "--bin", "zombie-dice"]
        subprocess.run(build, cwd=CHECKOUT, check=True)
        path = CHECKOUT / "target/debug/zombie-dice"

    def run(arguments, typed=None):
        command = [path, *arguments.split()]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout

    return run


@pytest.fixture
def same_as(program):
    """Checks that a result has a command's JSON and text, and that its class declares each key."""

    def check(result, arguments):
        assert json.loads(json.dumps(result.to_dict())) == json.loads(program(f"{arguments} --json"))
        assert str(result) == program(arguments).rstrip("\n")
        check_declared(result)

    return check


def check_declared(result):
    declared = {key for kind in type(result).__mro__ for key in getattr(kind, "__annotations__", ())}
    assert set(result.to_dict()) <= declared
    for key in declared - {"_parts"}:
        value = getattr(result, key)
        for part in value if isinstance(value, list) else [value]:
            if hasattr(part, "_parts"):
                check_declared(part)
