"""Games that no profile describes, played and read with no lesson."""

import json

import pytest
from Xlib import X
from Xlib.display import Display

from harness import strangers
from harness.desktop import XSAPPER, wait_for
from harness.playing import Decoy, Play, Presses
from harness.testgame import PROGRAM, OwnGame, install_profile

# Habits that do not hide each other share a game, which saves time.
MIXES = [("sampled", "label", "dialog"), ("last-click", "no-lines"),
         ("menu", "shut-zeros", "status-bar"), ("zoom", "animation", "highlight"),
         ("banner", "win-shows-mines", "flags-stick"),
         ("any-button", "loss-opens-all", "starts-open", "oblong", "cursor")]


def test_every_habit_is_in_a_mix():
    assert sorted(habit for mix in MIXES for habit in mix) == sorted(strangers.HABITS)


@pytest.mark.parametrize("mix", MIXES, ids="+".join)
def test_habits_are_found_with_no_setting(desktop, mix):
    board = "beginner" if "no-lines" in mix else "7x7x7"  # fewer bare dots are not found
    flags = ("--board", board, "--skin", 5, "--seed", 1,
             *(flag for habit in mix for flag in strangers.HABITS[habit]))
    game = OwnGame(desktop, *flags)
    run = Play(desktop, "--window", game.window, "--games", 2,
               *strangers.new_game_flags(game, flags))
    assert run.finish() == 0, run.notes
    assert len(run.games) == 2 and strangers.faults(game, run.games) == []
    assert len(game.events("menu")) <= 1


def test_the_first_click_counts_as_a_guess(desktop):
    corners = "*.....*/......./......./......./......./......./*.....*"
    game = OwnGame(desktop, "--skin", 2, "--layout", corners)
    run = Play(desktop, "--window", game.window)
    assert run.finish() == 0, run.notes
    assert [(one["clone"], one["result"], one["guesses"], one["blunder"]) for one in run.games] \
        == [("unknown", "lost", 1, False)]


def test_read_finds_the_board_and_play_only_names_it(desktop):
    Decoy(desktop, True)
    game = OwnGame(desktop, "--skin", 2, "--moves", 6)
    presses = Presses(desktop)
    read = desktop.run(XSAPPER, "read", "--json")
    assert json.loads(read.stdout)["rows"] == game.rows(), read.stderr
    run = Play(desktop)
    assert run.finish() == 1
    assert f"--window {game.window:#x}" in run.notes[-1]
    assert presses.count() == 0


def test_a_profile_does_not_apply_to_another_game_of_its_title(desktop):
    install_profile(desktop, "--skin", 3)
    profile = desktop.home / ".local/share/xsapper/templates/test-game/clone.ini"
    profile.write_text(profile.read_text().replace("class = test-game", "title = Test game"))
    game = OwnGame(desktop, "--skin", 2, "--moves", 6)
    run = Play(desktop)
    assert run.finish() == 1
    assert "not its looks" in run.notes[-1]
    assert game.events("click") == []


def test_a_window_that_is_no_game_gets_no_input(desktop):
    decoy = Decoy(desktop, True)
    run = Play(desktop, "--window", decoy.window.id, "--new-game", "F2", "--patience", 1)
    assert run.finish() == 1
    assert decoy.strays() == []


def test_a_second_game_needs_a_way_to_start_it(desktop):
    run = Play(desktop, "--launch-command", f"{PROGRAM} --skin 2 --board 7x7x5", "--close",
               "--games", 2)
    assert run.finish() == 1
    assert len(run.games) == 1 and "--new-game KEY" in run.notes[-1]


def test_a_kill_leaves_no_button_held(desktop):
    game = OwnGame(desktop, "--skin", 2, "--board", "expert", "--sample", 33,
                   "--first-click", "opening")
    root = Display(desktop.display).screen().root
    run = Play(desktop, "--window", game.window, "--games", 100, "--new-game", "F2")
    wait_for(lambda: game.events("click") and root.query_pointer().mask & X.Button1Mask, "a press")
    run.process.kill()
    wait_for(lambda: not root.query_pointer().mask & X.Button1Mask, "the release")


def test_a_terminal_game(desktop):
    mines = [(7, 0), (7, 1), (5, 3), *((x, 7) for x in range(8) if x != 4)]
    log = desktop.home / "terminal.log"
    run = Play(desktop, "--launch-command", strangers.terminal_command(desktop, mines, log),
               "--close", "--games", 2, "--new-game", "y")
    assert run.finish() == 0, run.notes
    assert [(one["width"], one["height"], one["result"]) for one in run.games] \
        == [(8, 8, "won")] * 2
    assert log.read_text(errors="replace").count("YAY!!") == 2


def test_a_page_in_a_browser(desktop):
    command = strangers.browser_command(strangers.PAGE.as_uri(), desktop.home / "browser")
    desktop.start("sh", "-c", command)

    def window():
        return desktop.run("xdotool", "search", "--onlyvisible", "--name", "^Mines").stdout.strip()

    run = Play(desktop, "--window", wait_for(window, "the page"), "--games", 2, "--new-game", "n")
    assert run.finish() == 0, run.notes
    title = desktop.run("xdotool", "getwindowname", window()).stdout
    assert title.startswith(" ".join(["Mines", *run.results, "-"]))
    assert not any(one["blunder"] for one in run.games)
