"""`xsapper review` on replays that we write ourselves."""

import json
import random

import pytest

from harness import replays
from harness.games import Board
from harness.replays import WRITERS, drawn, random_replay

BEGINNER = Board(8, 8, 10)


@pytest.fixture
def run_review(xsapper, tmp_path):
    def run(content, *flags, name="game.rawvf"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else WRITERS[name](content))
        return xsapper("review", path, *flags)
    return run


@pytest.fixture
def review(run_review):
    def run(content, name="game.rawvf"):
        result = run_review(content, "--json", name=name)
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout)
    return run


def grades(game):
    return [move["grade"] for move in game["moves"]]


def assert_refused(result, words=""):
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize("seed", range(8))
def test_every_format_gives_the_game_that_was_written(review, seed):
    chance = random.Random(seed)
    board = Board(chance.randint(5, 12), chance.randint(5, 12), chance.randint(4, 12))
    replay = random_replay(board, chance, lose=seed % 2)
    replay.player = "Zoë 王"
    games = {name: review(replay, name) for name in WRITERS}
    for name, game in games.items():
        assert game["format"] == name.split(".")[-1].upper()
        assert (game["width"], game["height"], game["mines"]) == board, name
        assert (game["3bv"], game["clicks"], game["seconds"], game["player"]) \
            == (replay.three_bv(), replay.clicks, replay.ms / 1000, replay.player), name
        assert game["result"] == ("lost" if replay.lost else "won")
        assert [(move["x"], move["y"]) for move in game["moves"]] == replay.moves
        assert game["moves"] == games["game.rawvf"]["moves"], name
        assert game["efficiency"] == pytest.approx(game["3bv_solved"] / replay.clicks)
        assert game["3bv_per_second"] == pytest.approx(game["3bv_solved"] / game["seconds"])


@pytest.mark.parametrize("name", WRITERS)
def test_the_content_tells_the_format(review, name):
    replay = random_replay(BEGINNER, random.Random(1))
    assert review(WRITERS[name](replay), "download.bin") == review(replay, name)


def test_a_lost_50_50_is_luck(review, run_review):
    replay = drawn("*.", "..", "..").act("open", (0, 2)).act("open", (0, 0))
    game = review(replay)
    assert (game["verdict"], grades(game), game["survival"]) == ("luck", ["first", "forced"], 0.5)
    assert run_review(replay).stdout.startswith("Bad luck: the click at 0,0 was a 50/50")


def one_two_one():
    return drawn(".*.*.", ".....", ".....").act("open", (2, 2))


def test_a_provable_mine_is_a_fault_and_the_better_move_is_shown(review, run_review):
    replay = one_two_one().act("open", (1, 0))
    game = review(replay)
    assert (game["verdict"], grades(game)) == ("fault", ["first", "mine"])
    assert game["moves"][1]["better"] in [{"x": x, "y": 0} for x in (0, 2, 4)]
    assert (game["3bv"], game["3bv_solved"]) == (4, 1)
    assert "Your fault" in run_review(replay).stdout


def test_a_chord_on_a_wrong_flag_is_a_fault(review):
    game = review(one_two_one().act("flag", (0, 0)).act("chord", (0, 1)))
    fatal = game["moves"][-1]
    assert (game["verdict"], fatal["action"], fatal["x"], fatal["y"]) == ("fault", "chord", 0, 1)


def test_survival_is_the_product_of_the_guesses(review):
    game = review(random_replay(BEGINNER, random.Random(3)))
    survival = 1
    for move in game["moves"]:
        survival *= 1 - move["risk"]
    assert game["survival"] == pytest.approx(survival) and survival < 1
    assert (game["result"], game["verdict"]) == ("won", None)


def test_the_fewest_clicks_use_chords(review, run_review):
    """One click, the flag, and three chords clear a ring of eight numbers."""
    replay = drawn("...", ".*.", "...").act("open", (0, 0))
    assert (review(replay)["3bv"], review(replay)["fewest_clicks"]) == (8, 5)
    assert "5 clicks clear it" in run_review(replay).stdout


def test_a_game_that_was_left_is_unfinished(review):
    game = review(one_two_one())
    assert (game["result"], game["verdict"], game["3bv_per_second"]) == ("unfinished", None, None)


@pytest.mark.parametrize("rows, three_bv, no_guess", [
    ((".*.*.", ".....", "....."), 4, True), (("*.", "..", "..", "..", "*."), 3, False)])
def test_an_mbf_board(review, rows, three_bv, no_guess):
    game = review(replays.mbf(drawn(*rows)), "board.mbf")
    assert (game["3bv"], game["no_guess"], game["moves"]) == (three_bv, no_guess, [])
    assert game["seconds"] is game["clicks"] is None


@pytest.mark.parametrize("save", [
    lambda text: text.replace("\n", "\r\n").encode(), lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"), lambda text: text.encode("cp1252"),
    lambda text: text.replace("\n", " \n\n").encode(), lambda text: text.rstrip().encode()])
def test_rawvf_as_people_save_it(review, save):
    replay = random_replay(BEGINNER, random.Random(4))
    replay.player = "Zoë"
    assert review(save(replays.rawvf(replay).decode())) == review(replay)


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "game.rawvf"])
def test_a_replay_that_is_cut_short_is_refused(run_review, name):
    content = WRITERS[name](random_replay(BEGINNER, random.Random(5)))
    for size in (1, 9, 40, len(content) // 2):
        assert_refused(run_review(content[:size], name=name), name.split(".")[-1].upper())


@pytest.mark.parametrize("name", WRITERS)
def test_random_damage_gets_a_review_or_one_line(run_review, name):
    chance = random.Random(name)
    whole = WRITERS[name](one_two_one().act("flag", (1, 0)).act("chord", (0, 1)))
    for _ in range(15):
        content = bytearray(whole)
        for _ in range(3):
            content[chance.randrange(len(content))] = chance.choice([0, 1, 42, 127, 255])
        result = run_review(bytes(content), name=name)
        if result.returncode != 0:
            assert_refused(result)


@pytest.mark.parametrize("content, name, words", [
    (b"", "game.avf", "empty"),
    (b"Dear diary,\n", "notes.txt", "no line 'Board:'"),
    (b"Width: 2\nHeight: 2\nBoard:\n*0\n", "game.rawvf", "cut short"),
    (b"Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0\n", "game.rawvf", "states 2 mines"),
    (b"Width: 2\nHeight: 1\nBoard:\n*0\n0.1 zz (1 1)\n", "game.rawvf", "line 5"),
    (b"Width: 99999\nHeight: 99999\nBoard:\n", "game.rawvf", "past the limit"),
    (b"Xsapper_Format: 2\n", "game.rawvf", "newer xsapper"),
    (b"\2\2\0\1\5\5", "board.mbf", "lies off"),
    (b"\2\2\0\2\1\1\1\1", "board.mbf", "twice")], ids=repr)
def test_a_bad_file_is_refused_with_its_cause(run_review, content, name, words):
    assert_refused(run_review(content, name=name), words)


@pytest.mark.parametrize("megabytes", [17, 4000])
def test_an_oversized_file_is_refused(xsapper, tmp_path, megabytes):
    with open(tmp_path / "huge.avf", "wb") as file:
        file.truncate(megabytes << 20)
    assert_refused(xsapper("review", tmp_path / "huge.avf"), "past the limit")


def test_a_name_cannot_steer_the_terminal(run_review):
    replay = one_two_one()
    replay.player = "\x1b[2J\x1b]0;title\x07"
    output = run_review(replay, name="v4.evf").stdout
    assert "title" in output and not {"\x1b", "\x07"} & set(output)


def test_the_page_never_replaces_the_replay(run_review, tmp_path):
    assert_refused(run_review(one_two_one(), "--html", tmp_path / "game.rawvf"))
    assert (tmp_path / "game.rawvf").read_bytes() == replays.rawvf(one_two_one())


def test_before_any_game_was_watched(xsapper):
    result = xsapper("review", "--last")
    assert result.returncode == 1 and "xsapper overlay" in result.stderr
