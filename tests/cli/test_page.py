"""The page of `review --html`, in headless Chromium."""

import json
import random

import pytest
from selenium.webdriver import ActionChains, Keys

from harness import replays
from harness.browser import set_screen, start_browser
from harness.games import Board


@pytest.fixture(scope="module")
def browser():
    with start_browser() as started:
        yield started


@pytest.fixture
def show(browser, xsapper, tmp_path):
    """Opens the page of a replay, and gives its review. It must log no error."""
    def open_page(content, screen=(1000, 900)):
        (tmp_path / "game").write_bytes(content)
        result = xsapper("review", tmp_path / "game", "--json", "--html", tmp_path / "game.html")
        set_screen(browser, *screen)
        browser.get((tmp_path / "game.html").as_uri())
        return json.loads(result.stdout)
    yield open_page
    assert browser.get_log("browser") == []


def text(browser, name):
    return browser.find_element("id", name).text


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def cell_colour(browser, game, x, y):
    return tuple(browser.execute_script(
        """const board = document.getElementById("board"), side = board.width / arguments[0];
        return [...board.getContext("2d").getImageData((arguments[1] + 0.2) * side,
                                                       (arguments[2] + 0.2) * side, 1, 1).data];""",
        game["width"], x, y))


def test_the_keys_step_through_a_game(browser, show):
    game = show(replays.rawvf(replays.random_replay(Board(9, 9, 10), random.Random(1), lose=True)))
    count = len(game["moves"])
    guesses = [i + 1 for i, move in enumerate(game["moves"]) if move["risk"] > 0]
    assert text(browser, "verdict") == game["text"]
    assert len(browser.find_elements("css selector", "#plot rect")) == len(guesses) > 1
    assert text(browser, "headline").startswith(f"Move {count} of {count},")
    assert game["moves"][-1]["reason"] in text(browser, "reason")
    for keys, number in [([Keys.HOME], 1), ([Keys.LEFT], 1), ([Keys.RIGHT] * 2, 3),
                         ([Keys.HOME, "n", "n"], guesses[1]), (["p"], guesses[0])]:
        press(browser, *keys)
        move = game["moves"][number - 1]
        assert text(browser, "headline").startswith(f"Move {number} of")
        assert f"at {move['x']},{move['y']}:" in text(browser, "headline")
    press(browser, Keys.END)
    assert text(browser, "headline") == "The end."
    press(browser, Keys.TAB, Keys.ENTER)
    assert text(browser, "headline").startswith("Move 1 of")


def test_the_board_follows_the_moves(browser, show):
    game = show(replays.rawvf(
        replays.drawn(".*.*.", ".....", ".....").act("open", (2, 2)).act("open", (1, 0))))
    press(browser, Keys.HOME)
    covered = cell_colour(browser, game, 0, 2)
    assert cell_colour(browser, game, 4, 0) == covered
    press(browser, Keys.RIGHT)
    opened, safe, mine = (cell_colour(browser, game, *cell) for cell in [(0, 2), (4, 0), (3, 0)])
    assert len({covered, opened, safe, mine}) == 4
    assert safe[1] > safe[0] and mine[0] > mine[1], "green and red"


def assert_rulers_stand_at_their_cells(browser):
    board = browser.find_element("id", "board").rect
    for ruler, start, size, count in [("columns", "x", "width", 30), ("rows", "y", "height", 16)]:
        last = browser.find_elements("css selector", f"#{ruler} span")[-1]
        assert last.rect[start] - board[start] \
            == pytest.approx(board[size] * (1 - 1 / count), abs=2)


def test_an_expert_game_fits_a_phone(browser, show):
    show(replays.rawvf(replays.random_replay(Board(30, 16, 99), random.Random(2), lose=True)),
         screen=(360, 740, True))
    for _ in range(2):
        assert browser.execute_script("return document.documentElement.scrollWidth") == 360
        for button in browser.find_elements("css selector", "nav button"):
            assert button.rect["height"] >= 44 and button.rect["x"] + button.rect["width"] <= 360
        assert_rulers_stand_at_their_cells(browser)
        browser.find_element("id", "zoom").click()
    assert text(browser, "columns").split() == ["0", "5", "10", "15", "20", "25"]
    assert browser.execute_script("""const frame = document.getElementById("frame");
        return [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight]
        """) == [0, 0]
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.mark.parametrize("name", [
    "</script><script>document.title='run'</script>",
    "<img src=x onerror=\"document.title='run'\">",
    "<!--<script> @GAME@ &amp; \\u003c 王"])
def test_a_name_stays_text(browser, show, name):
    show(replays.evf(replays.drawn("*..", "...", player=name).act("open", (2, 1)), 4))
    assert text(browser, "who").startswith(name)
    assert browser.title == "Minesweeper review"


def test_a_board_with_no_moves(browser, show):
    show(replays.mbf(replays.drawn(".*.*.", ".....", ".....")))
    assert "can be won with no guess" in text(browser, "verdict")
