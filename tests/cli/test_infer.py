"""`read` and `solve` on pictures of looks that no profile describes."""

import json
import random
import subprocess

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from harness.testgame import PROGRAM

FONT = ImageFont.truetype("DejaVuSans.ttf", 18)


@pytest.fixture
def infer(xsapper, tmp_path):
    """Reads a picture with the shipped profiles hidden."""
    def run(picture, *flags, command="read", quality=None):
        path = tmp_path / ("picture.jpg" if quality else "picture.png")
        picture.save(path, quality=quality)
        return xsapper(command, path, *flags, env={"XSAPPER_TEMPLATES": str(tmp_path / "none")})
    return run


@pytest.fixture
def draw_game(tmp_path):
    """A picture of the test game, and the truth about it."""
    def draw(skin, *flags):
        path = tmp_path / "game.png"
        usual = ["--board", "16x12x40", "--first-click", "opening", "--moves", 25, "--flagged", 50]
        made = subprocess.run([PROGRAM, *map(str, ["--skin", skin, "--seed", skin, *usual, *flags]),
                               "--png", path], capture_output=True, check=True)
        return Image.open(path).convert("RGB"), json.loads(made.stdout)
    return draw


def rows_of(result):
    assert result.returncode == 0, result.stderr
    assert "inferred" in result.stderr
    assert "unknown" not in result.stdout
    return result.stdout.splitlines()[1:]


def check_refused(result, reason):
    assert result.returncode != 0
    assert result.stdout == ""
    assert reason in result.stderr


def table(cells, side=9, pitch=36):
    """A ruled table with a digit in some of its cells."""
    picture = Image.new("RGB", (side * pitch + 20, side * pitch + 20), "white")
    pen = ImageDraw.Draw(picture)
    for cell in range(side * side):
        x, y = 10 + cell % side * pitch, 10 + cell // side * pitch
        pen.rectangle((x, y, x + pitch, y + pitch), outline="black")
        pen.text((x + 13, y + 8), str(cells.get(cell, "")), font=FONT, fill="black")
    return picture


@pytest.mark.parametrize("skin", [0, 1, 2, 3, 4, 6, 8, 9])
def test_a_picture_is_read_exactly(infer, draw_game, skin):
    picture, truth = draw_game(skin)
    assert rows_of(infer(picture)) == truth["rows"]


@pytest.mark.parametrize("skin, scale, quality", [(0, 1, 60), (0, 0.8, 85), (4, 0.6, 75),
                                                  (12, 1.37, None)])
def test_rescaled_and_compressed(infer, draw_game, skin, scale, quality):
    picture, truth = draw_game(skin)
    size = (round(picture.width * scale), round(picture.height * scale))
    assert rows_of(infer(picture.resize(size, Image.BICUBIC), quality=quality)) == truth["rows"]


def test_a_chequered_board_that_fills_the_picture(infer, draw_game):
    picture, truth = draw_game(4, "--chequered")
    (x, y), pitch = truth["origin"], truth["pitch"]
    board = picture.crop((x, y, x + 16 * pitch, y + 12 * pitch))
    assert rows_of(infer(board, quality=85)) == truth["rows"]


def test_beside_a_larger_grid(infer, draw_game):
    picture, truth = draw_game(0)
    desk = Image.new("RGB", (1100, 600), "#336699")
    desk.paste(table({7: 4, 30: 9, 200: 1}, side=16), (0, 0))
    desk.paste(picture, (650, 90))
    assert rows_of(infer(desk)) == truth["rows"]


def test_solve_takes_an_inferred_position(infer, draw_game):
    picture, truth = draw_game(0)
    result = infer(picture, "--mines", 40, "--json", command="solve")
    assert "inferred" in result.stderr
    assert json.loads(result.stdout)["rows"] == truth["rows"]


def test_a_board_that_is_cut_off(infer, draw_game):
    picture, truth = draw_game(0)
    cut = truth["origin"][0] + 25 * truth["pitch"] // 2
    assert infer(picture.crop((0, 0, cut, picture.height))).stdout.splitlines() \
        == ["12x12 cut:right", *(row[:12] for row in truth["rows"])]


@pytest.mark.parametrize("skin", [0, 1, 2, 3])
def test_the_counter_gives_the_mines(infer, draw_game, skin):
    answer = json.loads(infer(draw_game(skin, "--board", "16x16x40")[0], "--json").stdout)
    assert (answer["mines"], answer["mines_from"]) == (40, "counter")


@pytest.mark.parametrize("text, mines", [
    ("Time: 30", None), ("30 sec", None), ("00:30", None), ("Score: 30", None), ("30", None),
    ("Mines left: 30    Time: 35", 30), ("Time: 35    Bombs: 30", 30), ("0 / 30", 30),
    ("030                         035", 30)])
def test_the_timer_is_never_taken_for_the_counter(infer, draw_game, text, mines):
    picture, truth = draw_game(0, "--flagged", 0)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, picture.width, truth["origin"][1] - 2), "white")
    pen.text((12, truth["origin"][1] - 28), text, "black", FONT)
    assert json.loads(infer(picture, "--json").stdout)["mines"] == mines


def test_a_fresh_board_needs_its_counter_to_be_one(infer, draw_game):
    picture, truth = draw_game(0, "--moves", 0)
    assert infer(picture).stdout.split() == ["16x12x40", *truth["rows"]]
    check_refused(infer(picture.crop((0, truth["origin"][1] - 2, *picture.size))), "no number")


@pytest.mark.parametrize("skin, flags", [(1, []), (4, []), (11, []), (12, []), (13, ["--oblong"]),
                                         (5, ["--no-lines"]), (9, ["--no-lines"])])
def test_a_fresh_board_is_found_at_its_own_pitch(infer, draw_game, skin, flags):
    picture, truth = draw_game(skin, "--board", "9x9x10", "--moves", 0, *flags)
    assert infer(picture).stdout.split() == ["9x9x10", *truth["rows"]]


def test_an_unknown_symbol_is_not_guessed_at(infer, draw_game):
    picture, truth = draw_game(0, "--moves", 1)
    (left, top), pitch = truth["origin"], truth["pitch"]
    cell = "".join(truth["rows"]).index("2")
    x, y = left + cell % 16 * pitch + 3, top + cell // 16 * pitch + 3
    pen = ImageDraw.Draw(picture)
    pen.rectangle((x, y, x + pitch - 5, y + pitch - 5), fill="#c0c0c0")
    pen.text((x + 2, y - 1), "H", font=FONT, fill="black")
    assert json.loads(infer(picture, "--json").stdout)["unknown"] == [[cell % 16, cell // 16]]


@pytest.mark.parametrize("filled", [0, 4, 30])
def test_a_puzzle_is_no_game(infer, filled):
    chance = random.Random(filled)
    cells = {cell: chance.randint(1, 3) for cell in chance.sample(range(81), filled)}
    assert json.loads(infer(table(cells), "--json").stdout)["state"] == "no-board"


def test_noise_text_and_photographs(infer):
    noise = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(400 * 300 * 3))
    text = Image.new("RGB", (500, 300), "white")
    ImageDraw.Draw(text).text((4, 4), "1 2 3 mines and 12 flags, 21 of them; " * 2
                              + "\n3 2 1 go, then 1 2 1 and 1 2 2 1 again" * 12, font=FONT, fill=0)
    blurred = noise.crop((0, 0, 20, 15)).resize((600, 450), Image.BICUBIC)
    for picture in (noise, text, blurred.filter(ImageFilter.DETAIL)):
        check_refused(infer(picture), "no Minesweeper board")
