"""Positions with cut sides and unknown cells."""

import json
import random

import pytest


def solve(xsapper, text, *flags):
    return json.loads(xsapper("solve", "--json", *flags, "-", stdin=text).stdout)


def test_a_number_at_a_cut_may_have_its_mine_out_of_view(xsapper):
    rows = "H10\n110\n"
    assert solve(xsapper, "3x2\n" + rows)["mined"] == [[0, 0]]
    rows = "H1\nH1\nHH\n"
    assert solve(xsapper, "2x3\n" + rows)["safe"] == [[0, 2], [1, 2]]
    answer = solve(xsapper, "2x3 cut:top\n" + rows)
    assert (answer["safe"], answer["cut"], answer["exact"]) == ([], ["top"], False)


def test_a_number_at_a_cut_still_bounds_its_neighbours(xsapper):
    answer = solve(xsapper, "4x3 cut:bottom\n0000\n111U\nUH1H\n")
    assert (answer["mined"], answer["safe"]) == ([[1, 2]], [[3, 2]])


def test_a_cut_board_has_no_mine_count(xsapper):
    assert solve(xsapper, "3x1x1 cut:left\nH1H\n", "--mines", "1")["mines"] is None


def test_an_unknown_cell_is_never_advised(xsapper):
    answer = solve(xsapper, "3x3x2 unknown:0,0\nHHH\nH21\nH10\n")
    assert (answer["safe"], answer["unknown"]) == ([], [[0, 0]])
    assert answer["move"]["kind"] == "guess" and [answer["move"][k] for k in "xy"] != [0, 0]


@pytest.mark.parametrize("flags", [[], ["--stream"]])
def test_json_and_text_give_the_same_answer(xsapper, flags):
    answer = solve(xsapper, "3x3 cut:left,top unknown:0,0;2,0\r\nHHH\r\nH21\r\nH10\r\n", *flags)
    assert (answer["cut"], answer["unknown"]) == (["left", "top"], [[0, 0], [2, 0]])
    assert solve(xsapper, json.dumps(answer) + "\n", *flags) == answer


@pytest.mark.parametrize("notes, cause", [("cut:middle", "left, right, top or bottom"),
                                          ("unknown:3,0", "within the board"),
                                          ("unknown:1", "x,y")])
def test_bad_notes_are_refused(xsapper, notes, cause):
    assert cause in xsapper("solve", "-", stdin=f"3x1 {notes}\nH1H\n").stderr


def test_no_part_of_a_board_calls_a_mine_safe(xsapper):
    chance, texts, truths = random.Random(15), [], []
    for _ in range(300):
        mines = set(chance.sample([(x, y) for x in range(12) for y in range(12)], 24))
        left, top = chance.randrange(4), chance.randrange(4)
        right, bottom = 12 - chance.randrange(4), 12 - chance.randrange(4)
        hidden = chance.randrange(left, right), chance.randrange(top, bottom)
        rows = ["".join("H" if (x, y) in mines | {hidden} or chance.random() < 0.3 else
                        str(sum(max(abs(x - a), abs(y - b)) == 1 for a, b in mines))
                        for x in range(left, right)) for y in range(top, bottom)]
        cut = [side for side, lost in zip(("left", "right", "top", "bottom"),
                                          (left, 12 - right, top, 12 - bottom)) if lost]
        texts += [f"{right - left}x{bottom - top} cut:{','.join(cut)} "
                  f"unknown:{hidden[0] - left},{hidden[1] - top}", *rows]
        truths.append({(x - left, y - top) for x, y in mines})
    lines = xsapper("solve", "--stream", "--json", "--effort", "fast",
                    stdin="\n".join(texts) + "\n").stdout.splitlines()
    assert len(lines) == len(truths)
    for answer, mines in zip(map(json.loads, lines), truths):
        assert answer["safe"] and not mines & set(map(tuple, answer["safe"]))
        assert mines >= set(map(tuple, answer["mined"]))
