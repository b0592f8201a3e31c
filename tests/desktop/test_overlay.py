"""The overlay on real games whose mines are known, judged by its JSON and by the screen."""

import random
import signal
import time

import pytest
from PIL import Image
from Xlib import X

from harness import games
from harness.deals import Deal
from harness.desktop import XSAPPER, Desktop, end, wait_for
from harness.overlay import CAPTION, COLOURS, Overlay, start_compositor


def deal(desktop, clone="sgt-mines", seed=1):
    dealt = Deal(desktop, clone, games.BOARDS[clone]["beginner"], random.Random(seed))
    dealt.settle()
    return dealt


def watch(dealt, *flags, **options):
    overlay = Overlay(dealt, *flags, **options)
    overlay.await_marks(overlay.advice())
    return overlay


def play_to_the_end(overlay):
    """Follows the advice, but for a guess that would lose. Returns the positions passed."""
    dealt, layout = overlay.deal, overlay.deal.layout
    passed = [layout.rows()]
    while (advice := overlay.advice())["move"]:
        overlay.await_marks(advice)
        assert {tuple(cell) for cell in advice["mined"]} <= layout.mines
        assert layout.mines.isdisjoint(map(tuple, advice["safe"]))
        cell = advice["move"]["x"], advice["move"]["y"]
        dealt.open(layout.untouched(mined=False)[0] if cell in layout.mines else cell)
        dealt.game.point(1, 1)
        passed.append(layout.rows())
        if not layout.untouched(mined=False):
            break
    wait_for(lambda: overlay.printed()[-1]["state"] == "won", "the win")
    wait_for(lambda: not overlay.window(), "the marks to clear")
    return passed


def assert_nothing_was_invented(overlay):
    layout = overlay.deal.layout
    for advice in overlay.printed():
        for x, y in layout.cells:
            assert advice["rows"][y][x] in ("H", "F", str(layout.number((x, y))))
            assert advice["rows"][y][x] in "HF" or (x, y) in layout.opened


@pytest.mark.parametrize("compositor", [False, True])
def test_a_game_is_played_through_the_overlay(desktop, compositor):
    if compositor:
        start_compositor(desktop)
    dealt = deal(desktop, "gnome-mines")
    focus = dealt.game.display.get_input_focus().focus
    overlay = watch(dealt, "--effort", "fast")  # a long thought would take the old marks down
    assert overlay.window().get_geometry().depth == (32 if compositor else 24)
    assert dealt.game.display.get_input_focus().focus == focus
    overlay.window().change_attributes(event_mask=X.StructureNotifyMask)

    passed = play_to_the_end(overlay)
    assert len(passed) > 5
    assert_nothing_was_invented(overlay)
    events = [dealt.game.display.next_event().type
              for _ in range(dealt.game.display.pending_events())]
    assert X.UnmapNotify in events and X.MapNotify not in events, "the marks flickered"


@pytest.mark.parametrize("missing", [["Composite"], ["Composite", "DAMAGE"]], ids=" ".join)
def test_a_game_is_followed_on_a_server_without(missing):
    with Desktop(server_flags=[word for name in missing for word in ("-extension", name)]) as bare:
        overlay = watch(deal(bare))
        assert not overlay.game.display.has_extension(missing[-1])
        play_to_the_end(overlay)
        assert_nothing_was_invented(overlay)


def test_it_needs_no_xtest():
    with Desktop(server_flags=["-extension", "XTEST"]) as bare:
        game = games.start(bare, "xdemineur")
        assert not game.display.has_extension("XTEST")
        bare.start(XSAPPER, "overlay")
        wait_for(lambda: {COLOURS["safe"], COLOURS["guess"]} & set(game.grab().getdata()), "marks")


def test_dry_run_leaves_the_board_untouched(desktop):
    dealt = deal(desktop)
    root = dealt.game.display.screen().root
    before, pointer = dealt.settle(), root.query_pointer()
    overlay = watch(dealt, command=("play", "--dry-run"))
    assert overlay.advice()["safe"], "there is a move to resist"
    overlay.process.send_signal(signal.SIGINT)
    assert overlay.process.wait() == 130
    after = root.query_pointer()
    assert (after.root_x, after.root_y) == (pointer.root_x, pointer.root_y)
    board = dealt.xs[0], dealt.ys[0], dealt.xs[-1], dealt.ys[-1]
    assert dealt.settle().crop(board).tobytes() == before.crop(board).tobytes()
    assert len(overlay.printed()) == 1


def test_a_pressed_cell_a_wrong_flag_a_loss_and_a_new_game(desktop):
    dealt = deal(desktop)
    overlay = watch(dealt)
    safe = tuple(overlay.advice()["safe"][0])
    dealt.point(dealt.layout.untouched(mined=True)[-1])
    dealt.game.button(games.LEFT, True)
    time.sleep(1)  # longer than any other doubt lasts
    dealt.game.point(1, 1)
    dealt.game.button(games.LEFT, False)
    dealt.mark(safe)
    dealt.game.point(1, 1)
    assert overlay.advice()["wrong_flags"] == [list(safe)]
    overlay.await_marks(overlay.advice())
    assert len(overlay.printed()) == 2

    dealt.lose(dealt.layout.untouched(mined=True)[0])
    wait_for(lambda: overlay.printed()[-1]["state"] == "lost", "the loss")
    assert overlay.printed()[-1]["move"] is None
    wait_for(lambda: overlay.window(CAPTION), "the verdict")
    assert not overlay.marked()["safe"] | overlay.marked()["wrong flag"]

    dealt.game.key("n")
    dealt.layout.opened.clear()
    dealt.layout.marks.clear()
    overlay.await_marks(overlay.advice())
    dealt.game.close()
    assert overlay.process.wait() == 0


def test_resting_the_pointer_shows_the_proof(desktop):
    dealt = deal(desktop)
    overlay = watch(dealt, "--explain")
    advice = overlay.advice()
    why = next(cell for cell in advice["explanations"] if cell["verdict"] == "safe")
    dealt.point((why["x"], why["y"]))
    wait_for(lambda: overlay.window(CAPTION), "the caption")
    wait_for(lambda: overlay.marked()["proof"] == set(map(tuple, why["numbers"])), "the outlines")
    dealt.game.point(1, 1)
    wait_for(lambda: not overlay.window(CAPTION), "the caption to go")
    overlay.await_marks(advice)
    assert len(overlay.printed()) == 1


def test_a_hint_outlines_numbers_and_marks_nothing(desktop):
    overlay = Overlay(deal(desktop), "--hint", "--explain")
    easiest = min((cell for cell in overlay.advice()["explanations"] if cell["verdict"] == "safe"),
                  key=lambda cell: cell["step"])
    wanted = {name: set() for name in COLOURS} | {"proof": set(map(tuple, easiest["numbers"]))}
    wait_for(lambda: overlay.marked() == wanted, "the hint")


@pytest.mark.parametrize("compositor", [False, True])
def test_it_follows_the_window(desktop, compositor):
    dealt = deal(desktop)
    overlay = watch(dealt)
    game, advice, window = dealt.game, overlay.advice(), str(dealt.game.window)
    if compositor:  # one that comes and goes while the overlay runs
        xcompmgr = start_compositor(desktop)
        wait_for(lambda: (marks := overlay.window()) and marks.get_geometry().depth == 32, "ARGB")

    desktop.run("xdotool", "windowmove", "--sync", window, "130", "90")
    overlay.await_marks(advice)
    place, (left, top, _, _) = overlay.window().get_geometry(), game.geometry()
    assert (place.x - left, place.y - top, place.width, place.height) == pytest.approx(
        (dealt.xs[0], dealt.ys[0], dealt.xs[-1] - dealt.xs[0], dealt.ys[-1] - dealt.ys[0]), abs=1)

    cover = desktop.start("xmessage", "-geometry", "900x700+0+0", "in the way")
    wait_for(lambda: not any(overlay.marked().values()), "the marks to give way")
    desktop.run("xdotool", "windowactivate", "--sync", window)
    overlay.await_marks(advice)
    end(cover)

    desktop.run("xdotool", "windowminimize", "--sync", window)
    wait_for(lambda: not overlay.window(), "the marks to go with the window")
    desktop.run("xdotool", "windowactivate", "--sync", window)
    overlay.await_marks(advice)
    if compositor:
        end(xcompmgr)
        overlay.await_marks(advice)

    game.resize(600, 660)
    wait_for(lambda: (marks := overlay.window()) and marks.get_geometry().width > 400, "a resize")
    assert len(overlay.printed()) == 1


def test_it_follows_a_new_board_size(desktop):
    overlay = watch(deal(desktop, "ace-minesweeper"))
    overlay.game.key("4")
    wait_for(lambda: overlay.printed()[-1]["width"] == 32, "the larger board")
    assert overlay.printed()[-1]["mines"] == 200 and overlay.window()


def test_solve_draws_the_same_marks_over_a_screenshot(desktop, tmp_path):
    dealt = deal(desktop)
    bare = dealt.settle()
    bare.save(tmp_path / "game.png")
    solved = desktop.run(XSAPPER, "solve", str(tmp_path / "game.png"), "--png",
                         str(tmp_path / "advice.png"))
    assert solved.returncode == 0, solved.stderr
    overlay = watch(dealt)
    saved = Image.open(tmp_path / "advice.png").convert("RGB")
    assert saved.size == bare.size
    assert saved.crop(dealt.box((0, 0))).tobytes() == bare.crop(dealt.box((0, 0))).tobytes()
    assert overlay.marked(saved) == overlay.marked()
