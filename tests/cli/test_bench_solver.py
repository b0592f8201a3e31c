"""xsapper bench --solver, with xsapper itself, a stranger, and programs that misbehave."""

import json
import os
import shlex
import sys

import pytest

from harness.desktop import XSAPPER, wait_for

RUN = ["bench", "--board", "beginner", "--games", "40", "--seed", "7", "--threads", "2"]
OURS = f"{shlex.quote(str(XSAPPER))} solve --stream --json"
FIRST_COVERED = """
import json, sys
for head in sys.stdin:
    width, height, _ = map(int, head.split("x"))
    cell = "".join(sys.stdin.readline().strip() for _ in range(height)).index("H")
    move = {"x": cell % width, "y": cell // width, "kind": sys.argv[1]}
    print("", json.dumps({"move": move}), sep="\\r\\n", end="\\r\\n", flush=True)
"""


def stranger(kind):
    return shlex.join([sys.executable, "-c", FIRST_COVERED, kind])


def answering(answer):
    return f"yes {shlex.quote(json.dumps(answer))}"


@pytest.fixture
def bench(xsapper):
    def run(*arguments):
        done = xsapper(*RUN, "--json", *arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)
    return run


def test_our_own_stream_plays_the_same_boards(bench):
    result = bench("--solver", OURS)
    assert result["solver"] == OURS and result["won_alone"] == [0, 0]
    assert result["compared"]["signature"] == bench()["signature"]
    assert result["3bv"] == result["compared"]["3bv"] and result["cpu_ms_per_game"] > 0


def test_flags_and_chords_are_played_and_counted(bench):
    result = bench("--solver", f"{OURS} --style efficient")
    assert result["blunders"] == 0 and result["won_alone"] == [0, 0]
    assert result["efficiency"] > 1 > result["compared"]["efficiency"]


def test_a_weak_stranger_is_behind_and_its_false_claims_are_blunders(bench, xsapper):
    result = bench("--solver", stranger("guess"))
    assert result["difference_ci95"][1] < -0.5 and result["blunders"] == 0
    assert result["difference"] == pytest.approx(
        result["win_rate"] - result["compared"]["win_rate"])
    assert bench("--solver", stranger("safe"))["blunders"] == 40 - result["won"]
    assert "Solver '" in xsapper(*RUN, "--solver", stranger("guess")).stdout


def test_shards_merge_only_if_one_program_played_them(bench, xsapper):
    def merge(*solvers):
        lines = [json.dumps(bench("--solver", solver, "--shard", f"{shard + 1}/2"))
                 for shard, solver in enumerate(solvers)]
        return xsapper("bench", "--merge", "--json", stdin="\n".join(lines))
    merged, whole = json.loads(merge(OURS, OURS).stdout), bench("--solver", OURS)
    assert all(merged[key] == whole[key] for key in ("solver", "won", "efficiency_ci95"))
    assert "its solver differs" in merge(OURS, stranger("guess")).stderr


@pytest.mark.parametrize("command, complaint", [
    ("exit 3", "ended with status 3"),
    ("kill -SEGV $$", "killed by signal 11"),
    ("cat", "answered '9x9x10', which is not a JSON object"),
    (r"printf '\033[2J\n'", r"answered '\x1b[2J'"),
    ("cat /dev/zero", "a line past the limit"),
    (answering({"error": "too hard"}), "refused the position: too hard"),
    (answering({"move": None}), "no move, though the game is not over"),
    (answering({"move": {"x": "0", "y": 0}}), "whole numbers"),
    (answering({"move": {"x": 9, "y": 0}}), "9,0, which is off the board"),
    (answering({"move": {"x": 0, "y": 0, "kind": "safe"}, "safe": [[0, -1]]}), "off the board"),
    (answering({"move": {"x": 0, "y": 0}}), "open 0,0, which would change nothing"),
    (answering({"move": {"x": 0, "y": 0, "action": "flag"}}), "flag 0,0, which would change"),
    (answering({"move": {"x": 0, "y": 0, "action": "chord"}}), "chord 0,0, which would change"),
    (answering({"move": {"x": 0, "y": 0, "action": "dig"}}), "the action 'dig'")])
def test_a_program_that_dies_or_talks_nonsense_gets_one_line(xsapper, command, complaint):
    result = xsapper(*RUN, "--solver", command)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert complaint in result.stderr


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:
            return stat.read().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("board", ["beginner", "400x400x100"])  # the second overfills a pipe
def test_a_program_that_hangs_is_ended_with_its_children(xsapper, tmp_path, board):
    command = f"sleep 600 & echo $! >{shlex.quote(os.fspath(tmp_path))}/child; wait"
    result = xsapper("bench", "--games=1", "--board", board, "--timeout=1", "--solver", command)
    assert result.returncode == 1 and "no answer within 1 s" in result.stderr
    child = (tmp_path / "child").read_text().strip()
    wait_for(lambda: not is_running(child), "its child to end")


@pytest.mark.parametrize("command", ["", " ", "x" * 1024])
def test_an_empty_or_endless_command_is_bad_usage(xsapper, command):
    assert xsapper(*RUN, "--solver", command).returncode == 2
