"""`xsapper play` and `xsapper clones` with the real games."""

import contextlib
import json
import random
import subprocess
import time
from pathlib import Path

import pytest
from Xlib import X

from harness import games
from harness.deals import Deal
from harness.desktop import XSAPPER, wait_for
from harness.playing import Decoy, Play, gnome_mines_wins
from harness.stage import Stage
from harness.testgame import OwnGame, install_profile


def check_played(run, count, board):
    assert run.finish() == 0, run.notes
    assert run.complaints == []
    assert [(game["width"], game["height"], game["mines"]) for game in run.games] == [board] * count
    assert run.events[-1] == {"event": "summary", "games": count, "won": run.results.count("won"),
                              "lost": run.results.count("lost"), "blunders": 0}


def open_windows(desktop):
    listed = map(json.loads, desktop.run(XSAPPER, "clones", "--json").stdout.splitlines())
    return {clone["name"]: [window["id"] for window in clone["windows"]]
            for clone in listed if clone["open"]}


@pytest.mark.parametrize("clone", games.CLONES)
def test_it_launches_and_plays_each_clone_apart_from_the_users_files(desktop, clone):
    home = desktop.home / "user"
    home.mkdir()
    if clone == "winemine":  # spares the test the making of a prefix
        own = desktop.home / "cache/xsapper/homes/winemine"
        own.mkdir(parents=True)
        games.wine_prefix(desktop).rename(own / ".wine")
    decoy = Decoy(desktop)
    desktop.run("xdotool", "key", "Caps_Lock", "Num_Lock")
    before = len(decoy.strays())
    run = Play(desktop, "--launch", clone, "--level", "intermediate", "--games", 3, "--close",
               env={"HOME": str(home), "XDG_CACHE_HOME": str(desktop.home / "cache")})
    check_played(run, 3, games.BOARDS[clone]["intermediate"])
    assert {game["clone"] for game in run.games} == {clone}
    written = [str(path.relative_to(home)) for path in home.rglob("*") if not path.is_dir()]
    assert written == [".local/share/xsapper/history.jsonl"] and len(decoy.strays()) == before
    wait_for(lambda: not open_windows(desktop), "the game to close")


def test_a_launched_game_stays_open(desktop):
    check_played(Play(desktop, "--launch", "sgt-mines", "--level", "beginner"), 1, (9, 9, 10))
    (window,) = open_windows(desktop)["sgt-mines"]
    desktop.run("wmctrl", "-ic", str(window)).check_returncode()


def test_gnome_mines_records_the_wins_that_are_reported(desktop):
    games.start(desktop, "gnome-mines", theme="classic")
    run = Play(desktop, "--games", 5)
    check_played(run, 5, (8, 8, 10))
    wait_for(lambda: gnome_mines_wins(desktop) == run.results.count("won"), "the scores to agree")


def test_a_clipped_board_is_enlarged(desktop):
    games.start(desktop, "gnome-mines", "expert", size=(600, 400))
    check_played(Play(desktop), 1, (30, 16, 99))


def test_a_start_screen_and_a_pause_are_got_past(desktop):
    game = games.start(desktop, "gnome-mines", command=["gnome-mines"], size=(1000, 620))
    decoy = Decoy(desktop)
    run = Play(desktop, "--games", 2, "--delay", 2)
    next(run.follow())
    while run.process.poll() is None and len(run.events) < 2:
        decoy.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        decoy.display.sync()
        with contextlib.suppress(subprocess.TimeoutExpired):
            run.process.wait(2)
    check_played(run, 2, (30, 16, 99))
    assert decoy.strays() == [] and game.process.poll() is None


@pytest.mark.parametrize("clone", ["gnome-mines", "kmines", "xdemineur"])
def test_it_takes_over_despite_wrong_flags_and_question_marks(desktop, clone):
    board, chance = games.BOARDS[clone]["intermediate"], random.Random(4)
    deal = Deal(desktop, clone, board, chance)
    safe = sorted(deal.layout.untouched(mined=False), key=sum)
    for cell, mark in zip(safe[:12:2], ["flag", "question"] * 3):
        deal.mark(cell, mark)
    deal.settle()
    check_played(Play(desktop), 1, board)


def test_a_window_that_is_resized_during_play(desktop):
    game = games.start(desktop, "sgt-mines", "intermediate", size=(700, 700))
    decoy = Decoy(desktop)
    run = Play(desktop, "--games", 3, "--delay", 2)
    next(run.follow())
    for side in (520, 800, 460, 640):
        game.resize(side, side + 40)
        time.sleep(0.25)
    check_played(run, 3, (16, 16, 40))
    assert run.results == ["won"] * 3 and decoy.strays() == []


def test_hexagons_are_refused_by_name(desktop):
    games.start(desktop, "xbomb", command=["xbomb", "-hexagon"])
    run = Play(desktop)
    assert run.finish() == 1 and "hexagon" in run.complaints[0]


def test_no_game_several_games_and_choosing_one(desktop):
    run = Play(desktop)
    assert run.finish() == 1 and len(run.notes) == 1 and "--launch" in run.notes[0]

    stage, other = Stage(desktop), games.start(desktop, "xdemineur")
    assert open_windows(desktop) == {"test-game": [stage.game.window], "xdemineur": [other.window]}
    stage.check_failed(stage.play(), f"0x{other.window:x}")
    assert stage.clicks() == 0
    stage.check_won(stage.play("--window", hex(stage.game.window)))
    for flags in (("--window", other.window), ("--clone", "xdemineur")):
        check_played(Play(desktop, *flags), 1, other.board)


def test_picking_a_window(desktop):
    stage = Stage(desktop)
    run = stage.play("--pick")
    wait_for(lambda: run.notes, "the request for a click")
    stage.tell("xdotool", "mousemove", "--window", "{}", 3, 3)
    while run.process.poll() is None and len(run.notes) < 2:
        stage.tell("xdotool", "click", 1, "sleep", 0.2)
    stage.check_won(run)


def test_an_impossible_position_gets_no_click_and_its_picture_is_saved(desktop):
    stage = Stage(desktop)
    run = stage.play("--mines", 1, "--patience", 1)
    stage.check_failed(run, "impossible")
    assert stage.clicks() == 0
    assert Path(run.complaints[0].split()[-1]).read_bytes().startswith(b"\x89PNG")


def test_a_board_that_cannot_be_read_gets_no_click(desktop):
    install_profile(desktop)
    game = OwnGame(desktop, "--skin", 7, "--board", "2x9x3")
    run = Play(desktop, "--patience", 1)
    assert run.finish() == 1 and "the picture is saved as" in run.complaints[0]
    assert not game.events("click", "stray", "key")


def test_no_guess_says_what_the_odds_are(desktop):
    stage = Stage(desktop, "--seed", 4)
    done = desktop.run(XSAPPER, "play", "--no-guess")
    assert done.returncode == 0 and "a mine with probability" in done.stdout
    assert not stage.game.events("result")
