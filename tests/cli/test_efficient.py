"""--style efficient, in solve and bench."""

import json

import pytest


def solve(xsapper, position, *flags):
    done = xsapper("solve", "--json", *flags, stdin=position)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def efficient_move(xsapper, position):
    return solve(xsapper, position, "--style", "efficient")["move"]


def test_a_flag_and_a_chord_open_a_ring_of_numbers(xsapper):
    """The mine is in the middle, and each of the five numbers would take a click of its own."""
    move = efficient_move(xsapper, "3x3x1\nH1H\n1HH\nHH1\n")
    assert (move["action"], move["x"], move["y"], move["kind"]) == ("flag", 1, 1, "safe")
    assert [click["action"] for click in move["then"]] == ["chord"]


def test_a_flag_that_is_there_is_used(xsapper):
    move = efficient_move(xsapper, "3x3x1\nH1H\n1FH\nHH1\n")
    assert (move["action"], move["then"]) == ("chord", [])
    assert (move["x"], move["y"]) in {(1, 0), (0, 1), (2, 2)}


def test_the_reason_is_for_the_flag_or_for_a_cell_that_the_chord_opens(xsapper):
    for middle, claim in ("H", "mine"), ("F", "safe"):
        answer = solve(xsapper, f"3x3x1\nH1H\n1{middle}H\nHH1\n", "--style=efficient", "--explain")
        assert claim in answer["move"]["reason"]


def test_a_cut_board_gets_no_chord(xsapper):
    move = efficient_move(xsapper, "4x3 cut:right\n0011\n001H\n001H\n")
    assert (move["action"], move["then"]) == ("open", [])


def test_only_the_move_differs_and_a_guess_does_not(xsapper):
    for position in "3x3x1\nH1H\n1FH\nHH1\n", "4x4x3\n1HHH\nHHHH\nHHHH\nHHHH\n":
        plain, efficient = solve(xsapper, position), solve(xsapper, position, "--style=efficient")
        assert "action" not in plain["move"]
        assert plain | {"move": None} == efficient | {"move": None}
    assert efficient["move"] == plain["move"] | {"action": "open", "then": []}


def test_bench_gives_means_over_the_won_games(xsapper):
    def bench(board):
        return json.loads(xsapper("bench", "--board", board, "--games=60", "--style=efficient",
                                  "--compare=default", "--json").stdout)
    square = bench("2x2x1")  # three numbers, which only guesses open
    assert (square["3bv"], square["clicks"], square["efficiency"]) == (3, 3, 1)
    result = bench("intermediate")
    assert (result["style"], result["compared"]["style"]) == ("efficient", "default")
    assert result["won_alone"] == [0, 0] and result["efficiency_ci95"][0] > 1
    assert result["efficiency"] == pytest.approx(result["3bv"] / result["clicks"], rel=0.02)
    assert bench("16x16x150")["efficiency"] is None
