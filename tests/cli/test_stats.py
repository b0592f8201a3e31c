"""`xsapper stats` on histories as releases have written them."""

import json

import pytest

# A line of format 1.
GAME = {"format": 1, "time": 1800000000, "by": "player", "clone": "kmines", "result": "won",
        "width": 9, "height": 9, "mines": 10, "seconds": 20.0, "3bv": 15, "3bv_solved": 15,
        "3bv_per_second": 0.75, "clicks": 30, "efficiency": 0.5, "verdict": None, "guesses": 1,
        "faults": 0, "survival": 0.9}


def line(**changes):
    return json.dumps(GAME | changes) + "\n"


@pytest.fixture
def history(tmp_path):
    (tmp_path / "data/xsapper").mkdir(parents=True)
    return tmp_path / "data/xsapper/history.jsonl"


def stats(xsapper, *flags):
    result = xsapper("stats", "--json", *flags)
    assert result.returncode == 0
    return json.loads(result.stdout)


def test_no_history_is_an_empty_one(xsapper):
    assert stats(xsapper)["player"]["games"] == 0
    assert "no games yet" in xsapper("stats").stdout


def test_each_board_is_summed_up_and_the_bot_is_apart(xsapper, history):
    history.write_text(line() + line(seconds=10.0) + line(result="lost", verdict="luck", seconds=1)
                       + line(result="lost", verdict="fault", faults=2) + line(width=16)
                       + line(by="bot", seconds=0.1))
    summed = stats(xsapper)
    assert (summed["player"]["games"], summed["bot"]["games"]) == (5, 1)
    wanted = {"width": 9, "games": 4, "win_rate": 0.5, "best_seconds": 10, "mean_seconds": 15,
              "lost_by_luck": 1, "lost_by_fault": 1, "faults_per_game": 0.5}
    assert wanted.items() <= summed["player"]["boards"][0].items()
    yours, bots = xsapper("stats").stdout.split("The bot")
    assert "10.00s" in yours and "0.10s" in bots and "0.10s" not in yours


def test_recent_games_are_set_against_earlier_ones(xsapper, history):
    history.write_text(line(result="lost") * 5 + line() * 20)
    board = stats(xsapper)["player"]["boards"][0]
    assert (board["earlier"]["win_rate"], board["recent"]["win_rate"]) == (0, 1)


def test_torn_and_newer_lines_cost_only_themselves(xsapper, history):
    history.write_text(line() + line()[:50] + "\n" + line(format=2) + "[]\n" + line() + line()[:9])
    notes = xsapper("stats").stderr
    assert stats(xsapper)["player"]["games"] == 2
    assert "left out: 3" in notes and "newer xsapper" in notes


def test_an_editor_may_have_saved_it(xsapper, history):
    history.write_bytes((line() + "\n" + line()).replace("\n", "\r\n").encode("utf-8-sig"))
    assert stats(xsapper)["player"]["games"] == 2 and xsapper("stats").stderr == ""


def test_turning_it_off_lasts_and_deletes_nothing(xsapper, history):
    history.write_text(line())
    stats(xsapper, "--history", "off")
    assert (stats(xsapper)["history"], stats(xsapper)["player"]["games"]) == (False, 1)
    assert stats(xsapper, "--history", "on")["history"]
