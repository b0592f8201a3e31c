"""`xsapper learn` on a desktop, with the shipped profiles hidden."""

import signal
import subprocess

import pytest
from PIL import Image

from harness import games, learning
from harness.desktop import XSAPPER, wait_for
from harness.learning import last_object, xsapper
from harness.playing import Decoy
from harness.testgame import OwnGame

BRIEFLY = ("--seconds", 3, "--json")


@pytest.fixture(autouse=True)
def no_shipped_profiles(desktop):
    learning.hide_shipped_profiles(desktop)


def start_learning(desktop, game, *flags):
    return desktop.start(XSAPPER, "learn", "mine", "--window", str(game.window), *map(str, flags),
                         stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_a_learned_profile_plays_and_reads_another_board(desktop):
    flags = ("--skin", 12, "--questions", "--first-click", "opening")
    game = OwnGame(desktop, *flags, "--animate", 30)
    result = xsapper(desktop, "learn", "mine", "--window", game.window, "--new-game", "F2",
                     *BRIEFLY)
    learned, profile = last_object(result), learning.profiles(desktop) / "mine"
    assert (learned["width"], learned["height"], learned["folder"]) == (9, 9, str(profile))
    assert 8 in learned["digits_not_met"] and 2 not in learned["digits_not_met"]
    assert "game 1, " in result.stderr
    assert learning.wrong_labels(profile, *flags) == []
    assert Image.open(profile / "contact-sheet.png").height > 200
    assert {event["key"] for event in game.events("key")} == {"F2"}
    assert game.events("stray") == []
    game.process.terminate()

    game = OwnGame(desktop, *flags, "--board", "14x11x30", "--moves", 20)
    read = last_object(xsapper(desktop, "read", "--window", game.window, "--json"))
    cells = zip("".join(read["rows"]), "".join(game.rows()), strict=True)
    assert all(seen == true or (seen == "U" and true in "345678") for seen, true in cells)
    summary = last_object(xsapper(desktop, "play", "--window", game.window, "--games", 4, "--json"))
    assert summary["blunders"] == 0
    results = [event["state"] for event in game.events("result")]
    assert (summary["won"], summary["lost"]) == (results.count("won"), results.count("lost"))


def test_the_user_picks_the_new_game_button(desktop):
    game = OwnGame(desktop, "--skin", 2, "--hover", "--restart-key", "none")
    run = start_learning(desktop, game, *BRIEFLY)
    assert any("click the game's button" in line for line in iter(run.stderr.readline, ""))

    def picked():
        """A click that comes before the pointer is grabbed only restarts the game."""
        clicks = len(game.events("new"))
        desktop.run("xdotool", "mousemove", "--window", str(game.window),
                    *map(str, game.ready["button"]), "click", "1")
        wait_for(lambda: game.events("click") or len(game.events("new")) > clicks, "the pick")
        return game.events("click")

    wait_for(picked, "learning to start")
    assert run.wait(120) == 0, run.stderr.read()
    profile = learning.profiles(desktop) / "mine"
    assert "new_game = click-by-board 50%" in (profile / "clone.ini").read_text()
    assert len(list(profile.glob("learned/covered-*.png"))) > 1
    assert game.events("key") == []


@pytest.mark.parametrize("clone", ["sgt-mines", "xdemineur"])
def test_a_real_clone(desktop, clone):
    game = games.start(desktop, clone)
    last_object(xsapper(desktop, "learn", "mine", "--window", game.window,
                        *learning.NEW_GAME[clone], *BRIEFLY))
    summary = last_object(xsapper(desktop, "play", "--games", 3, "--json"))
    assert (summary["games"], summary["blunders"]) == (3, 0)


def test_a_window_that_is_no_game_gets_no_input(desktop):
    decoy = Decoy(desktop, True)
    result = xsapper(desktop, "learn", "mine", "--window", decoy.window.id, "--new-game", "F2")
    assert result.returncode == 1
    assert "no grid" in result.stderr
    assert decoy.strays() == []
    assert not learning.profiles(desktop).exists()


def test_a_wrong_key_is_named_as_the_cause(desktop):
    game = OwnGame(desktop, "--first-click", "opening")
    result = xsapper(desktop, "learn", "mine", "--window", game.window, "--new-game", "F3")
    assert result.returncode == 1
    assert "does not start anew" in result.stderr
    assert not learning.profiles(desktop).exists()


def test_stopping_writes_nothing(desktop):
    game = OwnGame(desktop)
    run = start_learning(desktop, game, "--new-game", "F2")
    wait_for(lambda: game.events("result"), "the first game to end")
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 130
    assert not learning.profiles(desktop).exists()
