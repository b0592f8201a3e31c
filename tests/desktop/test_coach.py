"""Hints, verdicts and records on real games, and the desktop's services."""

import configparser
import json
import random
import shlex
import subprocess

import pytest
from PIL import Image, ImageDraw
from Xlib import X

from harness import games
from harness.deals import Deal
from harness.desktop import SOURCE, XSAPPER, end, wait_for
from harness.layouts import random_layout
from harness.overlay import CAPTION, Overlay
from harness.playing import Play
from harness.replays import Replay
from harness.session_bus import SessionBus
from harness.testgame import OwnGame

ENTRY = SOURCE / "src/desktop/xsapper.desktop"


def deal(desktop, clone="sgt-mines", seed=1):
    dealt = Deal(desktop, clone, games.BOARDS[clone]["beginner"], random.Random(seed))
    dealt.settle()
    return dealt


def ask(desktop, *arguments, **options):
    result = desktop.run(XSAPPER, *map(str, arguments), "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def hint_on_text(desktop, layout):
    path = desktop.home / "position.mine"
    path.write_text("\n".join(["{}x{}x{}".format(*layout.board), *layout.rows(), ""]))
    return ask(desktop, "hint", path)


def follow_until(overlay, wanted):
    """Makes the advised moves, until `wanted` names a cell. A lucky guess stands in for any."""
    layout, made = overlay.deal.layout, []
    while not (found := wanted(advice := overlay.advice())):
        cell = advice["move"]["x"], advice["move"]["y"]
        made.append(layout.untouched(mined=False)[0] if cell in layout.mines else cell)
        overlay.deal.open(made[-1])
    return found, made


def await_verdict(overlay, words):
    wait_for(lambda: "Your fault" in overlay.notes() or "Bad luck" in overlay.notes(), "a verdict")
    assert words in overlay.notes()
    wait_for(lambda: overlay.window(CAPTION), "the verdict's caption")


@pytest.mark.parametrize("clone", ["gnome-mines", "sgt-mines"])
def test_a_loss_on_a_provable_mine_is_a_fault(desktop, clone):
    dealt = deal(desktop, clone)
    overlay = Overlay(dealt, "--record", "game.rawvf")
    start = len(dealt.layout.opened)
    (x, y), made = follow_until(overlay, lambda advice: len(dealt.layout.opened) > start + 2
                                and advice["mined"] and advice["mined"][0])
    dealt.lose((x, y))
    await_verdict(overlay, f"Your fault: the click at {x},{y} was on a mine that could be proved")

    last = ask(desktop, "review", "--last")
    assert (last["result"], last["verdict"]) == ("lost", "fault")
    assert [(move["x"], move["y"]) for move in last["moves"]] == [*made, (x, y)]
    assert ask(desktop, "review", "game.rawvf") == last
    assert ask(desktop, "stats")["player"]["lost_by_fault"] == 1

    end(overlay.process)
    dealt.settle().save(desktop.home / "lost.png")
    pictured = ask(desktop, "review", "lost.png")
    assert pictured["verdict"] == "fault" and pictured["seconds"] is None
    assert [(move["x"], move["y"], move["grade"]) for move in pictured["moves"]] == [(x, y, "mine")]
    assert "xsapper review" in desktop.run(XSAPPER, "hint").stderr


def test_a_lost_50_50_is_bad_luck(desktop):
    dealt = deal(desktop, seed=67)  # proofs lead to the last two cells
    overlay = Overlay(dealt)
    advice, _ = follow_until(overlay, lambda advice: advice["move"]["kind"] == "guess" and advice)
    dealt.lose(next((x, y) for x, y in sorted(dealt.layout.mines)
                    if advice["probability"][y][x] == pytest.approx(0.5)))
    await_verdict(overlay, "Bad luck")
    last = ask(desktop, "review", "--last")
    assert (last["verdict"], last["moves"][-1]["grade"], last["faults"]) == ("luck", "forced", 0)


class Stranger:
    """The test game in a look that no profile describes, watched from its first click."""

    def __init__(self, desktop, skin, *flags):
        self.desktop, self.made = desktop, []
        self.layout = random_layout(games.Board(12, 10, 18), random.Random(skin))
        rows = ["".join(".*"[(x, y) in self.layout.mines] for x in range(12)) for y in range(10)]
        self.game = OwnGame(desktop, "--skin", skin, "--layout", "/".join(rows), *flags)
        self.log = desktop.home / "overlay.log"
        with open(self.log, "w") as log:
            self.overlay = desktop.start(XSAPPER, "overlay", "--json", "--window",
                                         str(self.game.window), stdout=log, stderr=log)
        self.advice()
        self.open((0, 0))

    def advice(self):
        def current():
            lines = [line for line in self.log.read_text().split("\n")[:-1] if line[:1] == "{"]
            return lines and (last := json.loads(lines[-1]))["rows"] == self.layout.rows() and last
        return wait_for(current, "advice")

    def open(self, cell):
        self.desktop.run("xdotool", "mousemove", "--window", str(self.game.window),
                         *map(str, self.game.centre(*cell)), "click", "1")
        self.made.append(cell)
        if cell not in self.layout.mines:
            self.layout.open(cell)

    def open_a_safe_cell(self):
        self.open(tuple([*self.advice()["safe"], self.layout.untouched(mined=False)[0]][0]))

    def review(self, words):
        wait_for(lambda: words in self.log.read_text(), "a verdict")
        return ask(self.desktop, "review", "--last")


def test_a_win_under_a_banner_counts(desktop):
    stranger = Stranger(desktop, 15, "--banner")
    while stranger.layout.untouched(mined=False):
        stranger.open_a_safe_cell()
    last = stranger.review("The game is won")
    assert (last["3bv"], last["clicks"]) == (Replay(stranger.layout).three_bv(), len(stranger.made))
    assert ask(desktop, "stats")["player"]["won"] == 1


def test_a_loss_in_an_unknown_look_is_judged_live_and_from_pictures(desktop):
    stranger = Stranger(desktop, 3)
    while not (mined := stranger.advice()["mined"]):
        stranger.open_a_safe_cell()
    stranger.open(tuple(mined[0]))
    assert [(move["x"], move["y"]) for move in stranger.review("Your fault")["moves"]] \
        == stranger.made
    end(stranger.overlay)

    desktop.run("import", "-window", str(stranger.game.window), "whole.png").check_returncode()
    picture = Image.open(desktop.home / "whole.png").convert("RGB")
    x, y = stranger.game.centre(10, 8)
    picture.crop((0, 0, x, picture.height)).save(desktop.home / "cut.png")
    ImageDraw.Draw(picture).ellipse((x - 14, y - 14, x + 14, y + 14), "white", "blue", 3)
    picture.save(desktop.home / "covered.png")
    for name in "whole", "cut", "covered":
        review = ask(desktop, "review", f"{name}.png")
        assert [([move["x"], move["y"]], move["grade"]) for move in review["moves"]] \
            == [(mined[0], "mine")]
        assert review["partial"] == (name != "whole"), name


def test_a_game_that_uncovers_every_cell_is_judged_only_live(desktop):
    dealt = deal(desktop, "xbomb")
    overlay = Overlay(dealt)
    (x, y), _ = follow_until(overlay, lambda advice: advice["mined"] and advice["mined"][0])
    dealt.click((x, y), games.LEFT)
    await_verdict(overlay, f"Your fault: the click at {x},{y} ")
    end(overlay.process)
    dealt.settle().save(desktop.home / "lost.png")
    result = desktop.run(XSAPPER, "review", "lost.png", "--at", f"{x},{y}")
    assert result.returncode == 1 and "no cell is left covered" in result.stderr


def test_the_overlay_can_wait_for_a_key(desktop):
    dealt = deal(desktop)
    overlay = Overlay(dealt, "--on-key", "F9")
    advice = overlay.advice()
    assert not overlay.window()
    dealt.game.key("F9")
    overlay.await_marks(advice)
    dealt.open(tuple(advice["safe"][0]))
    overlay.advice()
    wait_for(lambda: not overlay.window(), "the marks to go with the move")


def test_the_bots_games_are_recorded_and_kept_apart(desktop):
    games.start(desktop, "sgt-mines")
    play = Play(desktop, "--games", 2, "--record", "game.rawvf")
    assert play.finish() == 0
    for game, name in zip(play.games, ["game.rawvf", "game-2.rawvf"], strict=True):
        review = ask(desktop, "review", name)
        assert (review["result"], review["faults"]) == (game["result"], 0)
    ask(desktop, "stats", "--history", "off")
    assert Play(desktop).finish() == 0
    summed = ask(desktop, "stats")
    assert (summed["bot"]["games"], summed["player"]["games"]) == (2, 0)


def test_the_screen_a_picture_and_the_clipboard_get_the_same_hint(desktop):
    dealt = deal(desktop)
    dealt.flag_and_see(tuple(hint_on_text(desktop, dealt.layout)[key] for key in "xy")) \
        .save(desktop.home / "game.png")
    wanted = hint_on_text(desktop, dealt.layout)
    assert wanted["wrong_flag"]
    assert ask(desktop, "hint") == ask(desktop, "hint", "game.png") == wanted

    assert "clipboard" in desktop.run(XSAPPER, "hint", "--clipboard").stderr
    (desktop.home / "copied").write_text((desktop.home / "game.png").as_uri() + "\r\n")
    for kind, name in [("image/png", "game.png"), ("UTF8_STRING", "position.mine"),
                       ("text/uri-list", "copied")]:
        desktop.start("xclip", "-quiet", "-selection", "clipboard", "-target", kind, name)
        wait_for(lambda: kind in desktop.run("xclip", "-out", "-selection", "clipboard", "-target",
                                             "TARGETS").stdout, "the copy")
        assert ask(desktop, "hint", "--clipboard") == wanted


def test_a_hint_works_round_a_cell_that_cannot_be_read(desktop):
    dealt = deal(desktop)
    wanted = ask(desktop, "hint")
    x, y = wanted["x"], wanted["y"]
    left, top, right, bottom = dealt.box((x, y))
    window = dealt.game.display.create_resource_object("window", dealt.game.window)
    window.create_window(left + 3, top + 3, right - left - 6, bottom - top - 6, 0, X.CopyFromParent,
                         background_pixel=0xff00ff).map()
    dealt.game.display.sync()
    assert ask(desktop, "read")["unknown"] == [[x, y]]
    other = ask(desktop, "hint")
    assert (other["x"], other["y"]) not in {(x, y), *dealt.layout.mines}


def test_the_launcher_answers_with_a_notification(desktop):
    subprocess.run(["desktop-file-validate", ENTRY], check=True)
    entry = configparser.ConfigParser()
    entry.read(ENTRY)
    dealt, bus = deal(desktop), SessionBus(desktop)
    desktop.run(XSAPPER, *shlex.split(entry["Desktop Entry"]["Exec"])[1:]).check_returncode()
    assert bus.notification() == {"title": "Hint",
                                  "body": hint_on_text(desktop, dealt.layout)["text"]}
    for action in entry["Desktop Entry"]["Actions"].rstrip(";").split(";"):
        result = desktop.run(XSAPPER, *shlex.split(entry[f"Desktop Action {action}"]["Exec"])[1:])
        assert result.returncode in (0, 1) and bus.notification()["body"]

    assert desktop.run(XSAPPER, "hint", "--notify", "<b>.mine").returncode == 2
    assert bus.notification()["body"].startswith("&lt;b&gt;.mine")


def test_on_wayland_the_portal_takes_the_picture(desktop):
    dealt = deal(desktop)
    SessionBus(desktop)
    wayland = {"DISPLAY": "", "WAYLAND_DISPLAY": "wayland-test"}
    refused = desktop.run(XSAPPER, "hint", env=wayland)
    assert refused.returncode == 1 and "refused a screenshot" in refused.stderr
    desktop.screenshot(desktop.home / "screen.png")
    assert ask(desktop, "hint", env=wayland) == hint_on_text(desktop, dealt.layout)
    assert not (desktop.home / "Screenshot 1.png").exists()
