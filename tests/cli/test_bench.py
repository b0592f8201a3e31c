"""xsapper bench, as a user runs it."""

import json
import os
import pty
import shlex
import signal
import subprocess

import pytest

from harness.desktop import XSAPPER

RUN = ["bench", "--board", "intermediate", "--games", "301", "--seed", "7", "--json"]


def without_times(result):
    return {key: without_times(value) if isinstance(value, dict) else value
            for key, value in result.items() if key not in ("cpu_ms_per_game", "worst_move_ms")}


@pytest.fixture
def bench(xsapper):
    def run(*arguments):
        done = xsapper(*RUN, *arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)
    return run


def test_json_has_the_promised_keys(bench):
    result = bench()
    assert result.items() >= {"board": "16x16x40", "first_click": "safe", "effort": "strong",
                              "seed": 7, "games": 301, "blunders": 0}.items()
    assert result["win_rate"] == pytest.approx(result["won"] / 301)
    assert result["ci95"][0] < result["win_rate"] < result["ci95"][1]
    assert result["cpu_ms_per_game"] > 0 and result["worst_move_ms"] > 0


def test_text_gives_the_same_figures(xsapper, bench):
    result, text = bench(), xsapper(*RUN[:-1]).stdout
    assert f"{100 * result['win_rate']:.2f}%  ({result['won']} of 301;" in text
    assert result["signature"] in text


def test_results_follow_the_seed_and_not_the_threads(bench):
    alone = bench("--threads", 1)
    assert without_times(bench("--threads", 5)) == without_times(alone)
    assert bench("--seed", 8)["signature"] != alone["signature"]


def test_gnu_parallel_shards_merge_into_the_whole_run(bench, tmp_path):
    program = shlex.quote(str(XSAPPER))
    merged = subprocess.run(
        f"seq 4 | parallel -q {program} {' '.join(RUN)} --compare fast --shard {{}}/4"
        f" | {program} bench --merge --json",
        shell=True, check=True, text=True, stdout=subprocess.PIPE,
        env={**os.environ, "PARALLEL_HOME": str(tmp_path)})
    assert without_times(json.loads(merged.stdout)) == without_times(bench("--compare", "fast"))


@pytest.mark.parametrize("second, cause", [
    (None, "shard 2/2 is missing"),
    ({"shard": "1/2", "games": 151}, "b:1: shard 1/2 is given twice"),
    ({"seed": 8}, "its seed differs"),
    ({"effort": "fast"}, "its effort"),
    ({"games": 149}, "shard 2/2 is unfinished"),
    ({"version": "0.1"}, "played by xsapper 0.1"),
    ({"won": "many"}, "not a result of"),
])
def test_merge_refuses_what_is_not_one_whole_run(xsapper, bench, tmp_path, second, cause):
    (tmp_path / "a").write_text(json.dumps(bench("--shard", "1/2")))
    (tmp_path / "b").write_text(json.dumps(bench("--shard", "2/2") | second) if second else "\n")
    done = xsapper("bench", "--merge", tmp_path / "a", tmp_path / "b")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_comparison_is_paired(bench):
    result = bench("--compare", "fast,opening")
    other = bench("--effort", "fast", "--first-click", "opening")
    assert result["compared"]["signature"] == other["signature"]
    assert result["difference"] == pytest.approx(result["win_rate"] - other["win_rate"])
    assert result["difference_ci95"][0] < result["difference"] < result["difference_ci95"][1]
    assert bench("--compare", "strong")["difference_ci95"] == [0, 0]


def test_a_lost_game_is_saved_where_solve_makes_the_same_guess(xsapper, tmp_path):
    done = xsapper("bench", "--games", 30, "--save-lost", tmp_path / "lost.mine")
    move = json.loads(xsapper("solve", tmp_path / "lost.mine", "--json").stdout)["move"]
    assert move["kind"] == "guess"
    assert f"lost at {move['x']},{move['y']}," in done.stderr


@pytest.mark.parametrize("board", ["1x1x0", "1x9x3", "3x3x8", "40x2x30", "12x12x100"])
@pytest.mark.parametrize("rule", ["safe", "opening", "none"])
def test_odd_boards_are_played_without_a_blunder(bench, board, rule):
    assert bench("--board", board, "--first-click", rule, "--games", 30)["blunders"] == 0


@pytest.mark.parametrize("arguments", [
    ["--shard", "0/2"], ["--shard", "3/2"], ["--shard", "1"], ["--compare", "slow"],
    ["--board", "3x3x9"], ["--games", "0"], ["--seed", str(2**63)], ["stray"], ["--merge"],
])
def test_bad_usage_gets_one_line(xsapper, arguments):
    done = xsapper("bench", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_terminal_shows_progress_and_ctrl_c_keeps_the_result():
    screen, terminal = pty.openpty()
    with subprocess.Popen([XSAPPER, *RUN, "--games", "1000000000"], stdout=subprocess.PIPE,
                          stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b" left" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    os.close(screen)
    assert process.returncode == 130
    assert result["stopped"] and result["games"] > 0
