"""xsapper-tune, which makes the solver's data files, on runs too short to be of use."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from harness.desktop import XSAPPER


def tune(*arguments):
    return subprocess.run([Path(XSAPPER).with_name("xsapper-tune"), *arguments], check=True,
                          text=True, stdout=subprocess.PIPE).stdout


def figures(result):
    return map(float, re.search(r"([-+\d.]+)%? \+-([\d.]+)", result).groups())


def test_a_fit_follows_its_seed_and_can_be_tried_against_the_built_in_network(tmp_path):
    fit = ["network", "--effort=fast", "--games=700", "--candidates=2"]
    (tmp_path / "weights").write_text(tune(*fit, "--seed=1"))
    assert tune(*fit, "--seed=1") == (tmp_path / "weights").read_text() != tune(*fit, "--seed=2")

    trial = ["trial", "--effort=fast", "--games=100", "--boards=2"]
    tune(*trial, f"--save={tmp_path}/scores")
    trial.append(f"--against={tmp_path}/scores")
    assert "difference +0.000 +-0.000" in tune(*trial)
    assert "+-0.000" not in tune(*trial, f"--network={tmp_path}/weights")


def test_taking_luck_out_keeps_the_true_win_rate():
    """One mine in a row of three: a 0 wins, and so does a 1, since the corner is safe. Two mines
    in a 2x2 square leave one safe cell in three."""
    for board, rate in ("3x1x1", 100), ("2x2x2", 100 / 3):
        shown = tune("trial", f"--board={board}", "--games=300", "--arrangements=0")
        assert abs(float(re.search(r"([\d.]+)%", shown)[1]) - rate) < 0.01


@pytest.mark.parametrize("rule", ["safe", "opening"])
def test_a_trial_agrees_with_counting_wins_in_far_fewer_games(xsapper, rule):
    games = ["--board=7x6x10", "--effort=fast", f"--first-click={rule}"]
    low, high = json.loads(xsapper("bench", *games, "--games=10000", "--json").stdout)["ci95"]
    rate, error = figures(tune("trial", *games, "--games=500", "--boards=16"))
    assert 100 * low - error < rate < 100 * high + error
    assert error < 100 * (high - low)


def test_a_duel_finds_no_gain_in_the_same_style_and_a_clear_one_in_looking_ahead():
    duel = ["duel", "--effort=fast", "--book=no", "--games=300", "--candidates=1", "versus"]
    assert "gains +0.000 +-0.000" in tune(*duel)
    for flags in ["--judge=short"], ["--judge=search", "--games=100"]:
        gain, error = figures(tune(*duel, "--candidates=4", *flags))
        assert gain > error > 0


def test_each_side_of_a_duel_changes_only_the_first():
    lines = tune("duel", "--effort=fast", "--book=no", "--games=100", "--candidates=1",
                 "versus", "--candidates=4", "versus").splitlines()
    assert ["+0.000 +-0.000" in line for line in lines] == [False, False, True]


def test_the_fit_for_clicks_follows_its_seed():
    fit = ["clicks", "--games=56"]
    assert tune(*fit, "--seed=1") == tune(*fit, "--seed=1") != tune(*fit, "--seed=2")


def test_the_book_holds_the_guesses_that_strong_works_out():
    trial = ["trial", "--effort=strong", "--games=150", "--boards=2"]
    with_book, without = (tune(*trial, f"--book={use}") for use in ("yes", "no"))
    assert list(figures(with_book)) == list(figures(without))
