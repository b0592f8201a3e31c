"""`xsapper hint` on positions, and the same words in `solve --explain`."""

import json
import re

import pytest

from harness.desktop import SOURCE

EXAMPLES = SOURCE / "tests/data/positions/examples"
ONE_TWO_ONE = "5x3x2\nHHHHH\n11211\n00000\n"


@pytest.fixture
def hint(xsapper):
    def run(position, *flags):
        result = xsapper("hint", "-", "--json", *flags, stdin=position)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)
    return run


def test_each_strength_tells_more(hint):
    position = (EXAMPLES / "one-number.mine").read_text()
    where, why, cell = (hint(position, "--tell", tell) for tell in ("where", "why", "cell"))
    assert where["kind"] == why["kind"] == cell["kind"] == "safe"
    assert sorted(where["look_at"]) == [[1, 0], [1, 1]]
    assert "mine" not in where["text"] and "mine" in why["text"]
    assert "x" not in where | why and "0,2" not in where["text"] + why["text"]
    assert (cell["x"], cell["y"]) == (0, 2) and cell == hint(position)


def test_a_wrong_flag_comes_before_an_easier_cell(hint):
    answer = hint("7x3x2\nHHFHHHH\n1121100\n0000000\n")
    assert (answer["wrong_flag"], answer["x"], answer["y"]) == (True, 2, 0)
    assert answer["text"].startswith("The flag at 2,0 is wrong")


def test_too_many_flags_are_pointed_out_though_none_can_be_disproved(hint):
    assert hint("2x3x1\nFF\n11\n00\n")["text"].startswith("A flag is wrong")


@pytest.mark.parametrize("tell", ["where", "why", "cell"])
def test_a_forced_guess_is_called_one(hint, tell):
    answer = hint("2x3x1\nHH\n11\n00\n", "--tell", tell)
    assert (answer["kind"], answer["forced"], answer["pattern"]) == ("guess", True, "50/50")
    assert "forced guess, a 50/50" in answer["text"]


def test_the_efficient_style_flags_and_then_chords(hint):
    first = hint("3x3x1\nH1H\n1HH\nHH1\n", "--style", "efficient")
    assert (first["kind"], first["action"], first["x"], first["y"]) == ("safe", "flag", 1, 1)
    assert re.match(r"Flag 1,1, then chord \d,\d\. 1,1 is a mine\.", first["text"])
    assert hint("3x3x1\nH1H\n1FH\nHH1\n", "--style", "efficient")["action"] == "chord"
    assert hint("3x3x1\nH1H\n1FH\nHH1\n")["action"] == "open"


def test_what_is_out_of_view_is_not_counted_on(hint):
    assert hint("2x3\nH1\nH1\nHH\n")["kind"] == "safe"
    cut = hint("2x3 cut:top\nH1\nH1\nHH\n")
    assert cut["kind"] == "guess" and "in view" in cut["text"]
    assert not hint("2x3 cut:top\nHH\n11\n00\n")["forced"]
    covered = hint("3x3x2 unknown:0,0\nHHH\nH21\nH10\n")
    assert covered["kind"] == "guess" and (covered["x"], covered["y"]) != (0, 0)


def test_a_won_game_needs_no_hint(hint):
    assert hint("2x1x1\nF1\n")["kind"] is None


def test_solve_uses_the_same_words(xsapper, hint):
    answer = hint(ONE_TWO_ONE)
    steps = json.loads(xsapper("solve", "--explain", "--json", stdin=ONE_TWO_ONE).stdout)["steps"]
    assert answer["pattern"] == "1-2-1"
    assert [step["pattern"] for step in steps if step["text"] in answer["text"]] == ["1-2-1"]


def test_a_proof_starts_from_the_right_flags(xsapper):
    text = xsapper("solve", "--explain", EXAMPLES / "long-proof.mine").stdout
    assert 1 <= len(re.findall(r"^ +\d+\. ", text.split("Why 29,6 is safe")[1], re.M)) <= 5


def test_a_guess_that_is_not_the_safest_comes_with_figures(hint):
    answers = [hint(path.read_text())["text"]
               for path in sorted((SOURCE / "tests/data/positions/games").glob("*.mine"))[:20]]
    bolder = [text for text in answers if "The safest cell has" in text and "forced" not in text]
    assert bolder
    for text in bolder:
        assert re.search(r"chance to win is (about )?[\d.]+% by this cell and [\d.]+%", text)


@pytest.mark.parametrize("arguments, stdin", [
    (["-"], "2x2x1\n88\nHH\n"), (["-", "--clipboard"], ""), (["-", "--tell", "all"], ""),
    (["no-such-file"], "")])
def test_bad_input_gets_one_line(xsapper, arguments, stdin):
    result = xsapper("hint", *arguments, stdin=stdin)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
