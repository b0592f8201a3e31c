"""knight-tours as a user runs it."""

import re
import subprocess

import pytest

from harness.desktop import BUILD

COUNTS = {1: 0, 2: 0, 3: 8, 4: 0, 5: 82, 6: 744, 7: 6378, 8: 31088, 10: 1213112,
          24: 12270473056485396}


def tours(*arguments):
    return subprocess.run([BUILD / "knight-tours", *map(str, arguments)], capture_output=True,
                          text=True)


def square(name):
    column = 0
    for letter in name[:-1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(name[-1]) - 1


def assert_tour(path, n):
    assert sorted(path) == [(column, row) for column in range(n) for row in range(4)]
    assert all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in zip(path, path[1:]))
    classes = "".join(("AabB", "BbaA")[column % 2][row] for column, row in path)
    assert classes == "Aa" * n + "bB" * n


@pytest.mark.parametrize("n", COUNTS)
def test_count(n):
    assert tours("count", n).stdout == f"{COUNTS[n]}\n"


@pytest.mark.parametrize("n", range(1, 9))
def test_list_gives_every_tour_once(n):
    lines = tours("list", n).stdout.splitlines()
    assert len(lines) == len(set(lines)) == int(tours("count", n).stdout)
    for line in lines:
        assert_tour([square(name) for name in line.split()], n)


@pytest.mark.parametrize("n, limit", [(5, 0), (5, 3), (30, 50), (1000, 2)])
def test_list_stops_at_the_limit(n, limit):
    lines = tours("list", n, "--limit", limit).stdout.splitlines()
    assert len(set(lines)) == len(lines) == limit
    for line in lines:
        assert_tour([square(name) for name in line.split()], n)


@pytest.mark.parametrize("n", [3, 5, 6, 7, 8, 9, 51, 998, 999, 1000])
def test_show_draws_a_tour(n):
    rows = tours("show", n).stdout.splitlines()
    moves = {int(move): (column, row) for row, line in enumerate(rows)
             for column, move in enumerate(line.split())}
    assert_tour([moves[move + 1] for move in range(4 * n)], n)


@pytest.mark.parametrize("n", [1, 2, 4])
def test_show_says_when_there_is_none(n):
    assert "no tour" in tours("show", n).stdout


def test_grid():
    assert tours("grid", 4).stdout == "A B A B\na b a b\nb a b a\nB A B A\n"


@pytest.mark.parametrize("arguments", [
    "count 0", "count -3", "count x", "count 5x", "count 200", "show 1001", "grid 2.5", "count",
    "list 99999999999999999999999", "list 5 --limit -1", "count 5 --limit 1", "walk 5", ""])
def test_bad_usage(arguments):
    result = tours(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch(r"knight-tours: .+\n", result.stderr)
