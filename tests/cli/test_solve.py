"""xsapper solve: its JSON, its board, its reasons and its pictures."""

import json
import os
import pty
import random
import re
import subprocess

import pytest
from PIL import Image

from harness.desktop import SOURCE, XSAPPER

POSITIONS = SOURCE / "tests/data/positions"
EQUATIONS = POSITIONS / "examples/equations.mine"
WRONG_FLAG = "2x3x2\nH2\nF2\nF1\n"


def answer(xsapper, *arguments, **options):
    result = xsapper("solve", "--json", *arguments, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def scattered(side, density, opened, seed):
    """A square board on which a share of the safe cells is open."""
    chance = random.Random(seed)
    mines = {(x, y) for x in range(side) for y in range(side) if chance.random() < density}

    def symbol(x, y):
        if (x, y) in mines or chance.random() > opened:
            return "H"
        return str(sum((x + i, y + j) in mines for i in (-1, 0, 1) for j in (-1, 0, 1)))
    rows = ("".join(symbol(x, y) for x in range(side)) for y in range(side))
    return "\n".join([f"{side}x{side}x{len(mines)}", *rows, ""])


def test_json_has_the_promised_keys(xsapper):
    found = answer(xsapper, EQUATIONS)
    move = found.pop("move")
    assert found == {"width": 3, "height": 3, "mines": 2, "rows": ["HHH", "H21", "H10"],
                     "exact": True, "safe": [[0, 0]], "mined": [], "wrong_flags": [],
                     "cut": [], "unknown": [],
                     "probability": [[0, .5, .5], [.5, None, None], [.5, None, None]]}
    assert (move["x"], move["y"], move["kind"], move["risk"]) == (0, 0, "safe", 0)
    assert "win_probability" in move


def test_probabilities_have_ten_digits(xsapper):
    risks = answer(xsapper, POSITIONS / "examples/two-apart.mine")["probability"][7]
    assert risks[5:10:2] == pytest.approx([19 / 248, 51 / 248, 343 / 1240], abs=1e-11)


def test_a_flag_is_only_an_opinion(xsapper):
    found = answer(xsapper, stdin=WRONG_FLAG)
    assert (found["safe"], found["wrong_flags"]) == ([[0, 2]], [[0, 2]])
    assert found["mined"] == [[0, 0], [0, 1]]


def test_a_won_game_has_no_move(xsapper):
    assert answer(xsapper, "--explain", stdin="2x1x1\n1H\n")["move"] is None
    assert "won" in xsapper("solve", "--explain", stdin="2x1x1\n1H\n").stdout


def test_a_searched_ending_gives_the_chance_to_win(xsapper):
    position = POSITIONS / "games/199.mine"
    wanted = float(position.with_suffix(".win").read_text())
    assert answer(xsapper, position)["move"]["win_probability"] == pytest.approx(wanted, abs=1e-9)
    assert f"wins {100 * wanted:.3g}% of games" in xsapper("solve", position).stdout


def test_an_impossible_position_names_the_file(xsapper, tmp_path):
    (tmp_path / "bad.mine").write_text("3x1x1\n1H0\n")
    result = xsapper("solve", tmp_path / "bad.mine")
    assert (result.returncode, result.stdout) == (2, "")
    assert "bad.mine" in result.stderr and result.stderr.count("\n") == 1


def test_the_board_has_rulers_and_the_reasons_come_in_steps(xsapper):
    position = "2x3x2\nH2\nH2\nF1\n"
    assert xsapper("solve", "--explain", "--effort", "fast", stdin=position).stdout == """\
   0 1
0  * 2
1  * 2
2  ! 1

! Wrong flags   0,2
* Mines         0,0 0,1

Open 0,2: it is safe.

Why 0,2 is safe:
  1. Mine: 0,0 0,1
     The 2 at 1,0 touches only two covered cells, so both are mines.
  2. Safe: 0,2 (from step 1)
     The 2 at 1,1 already touches two proved mines, so its other covered
     neighbour is safe.
"""


def test_a_right_flag_needs_no_step(xsapper):
    text = xsapper("solve", "--explain", stdin=WRONG_FLAG).stdout
    assert "safe:\n  1. Safe: 0,2\n     The 1 at 1,2 already touches one flagged mine" in text


def test_json_carries_the_same_reasons(xsapper):
    sentence = "A+B=1, D+E=1, A+B+C+D+E=2, so C is safe."
    found = answer(xsapper, "--explain", EQUATIONS)
    assert sentence in xsapper("solve", "--explain", EQUATIONS).stdout
    assert found["move"]["reason"] == sentence
    assert found["explanations"] == [
        {"x": 0, "y": 0, "verdict": "safe", "kind": "equations", "text": sentence, "step": 0,
         "pattern": None, "numbers": [[1, 1], [2, 1], [1, 2]], "uses_mine_count": False}]
    assert found["steps"][0]["letters"]["C"] == [0, 0]


def test_a_tangled_board_is_explained_in_bounded_work(xsapper):
    found = answer(xsapper, "--explain", "--effort", "fast", stdin=scattered(60, .3, .45, 1))
    explained = [[cell["x"], cell["y"]] for cell in found["explanations"]]
    assert len(explained) > 100
    assert sorted(explained) == sorted(found["safe"] + found["mined"])


def test_estimates_are_called_estimates(xsapper):
    position = "5x2\n1HHHH\nHHHHH\n"
    assert answer(xsapper, stdin=position)["exact"] is False
    text = xsapper("solve", stdin=position).stdout
    assert "~33" in text and "estimated risk" in text and "33%" not in text


@pytest.mark.parametrize("env, coloured", [({}, True), ({"NO_COLOR": ""}, True),
                                           ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_is_for_terminals_that_want_it(xsapper, env, coloured):
    ours, theirs = pty.openpty()
    usual = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    subprocess.run([XSAPPER, "solve", EQUATIONS], stdout=theirs, env=usual | env, check=True)
    os.close(theirs)
    shown = b""
    while b"Open" not in shown or not shown.endswith(b"\n"):
        shown += os.read(ours, 4096)
    os.close(ours)
    assert (b"\033[" in shown) == coloured
    assert re.sub(r"\033\[[0-9;]*m|\r", "", shown.decode()) == xsapper("solve", EQUATIONS).stdout


def test_no_operand_on_a_terminal_says_what_to_do():
    ours, theirs = pty.openpty()
    result = subprocess.run([XSAPPER, "solve"], stdin=theirs, capture_output=True, text=True)
    os.close(ours)
    os.close(theirs)
    assert result.returncode == 2 and "needs a position" in result.stderr


def test_a_stream_is_answered_as_it_arrives():
    with subprocess.Popen([XSAPPER, "solve", "--stream", "--json"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as solver:
        for position, safe in ((EQUATIONS.read_text(), [[0, 0]]), (WRONG_FLAG, [[0, 2]])):
            solver.stdin.write(position)
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())["safe"] == safe
        solver.stdin.close()
    assert solver.returncode == 0


def test_png_draws_a_board_for_text(xsapper, tmp_path):
    assert xsapper("solve", EQUATIONS, "--png", tmp_path / "plain.png").returncode == 0
    assert xsapper("solve", EQUATIONS, "--png", tmp_path / "why.png", "--explain").returncode == 0
    plain, why = (Image.open(tmp_path / name).convert("RGB") for name in ("plain.png", "why.png"))
    assert (0x1f, 0xb6, 0x55) in set(plain.getdata())
    assert why.height > plain.height


def test_a_png_that_cannot_be_written_is_an_error(xsapper, tmp_path):
    result = xsapper("solve", EQUATIONS, "--png", tmp_path / "missing/out.png")
    assert result.returncode != 0 and "missing/out.png" in result.stderr
