"""solve takes positions as people write them, and names the fault in those that it cannot."""

import json
import random
import resource
import subprocess

import pytest

from harness.desktop import SOURCE, XSAPPER

DATA = SOURCE / "tests/data"
NOTATIONS = sorted((DATA / "notations").iterdir())
HEADER, *ROWS = (DATA / "notations/clean.mine").read_text().split()


@pytest.fixture
def solve(xsapper, tmp_path):
    def run(content, *flags, **options):
        path = tmp_path / "board.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return xsapper("solve", path, "--json", "--effort", "fast", *flags, **options)
    return run


def answer(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    assert "board.txt" in result.stderr
    return result.stderr.splitlines()[-1]


WHOLE_FILE = {
    "as it is": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "lower case": str.lower,
    "upper case": str.upper,
    "title": lambda text: "Game 12, Tuesday\n" + text,
    "remark below": lambda text: text + "\nWhat now?\n",
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "".join("   " + line for line in text.splitlines(True)),
    "indented by a tab": lambda text: "".join("\t" + line for line in text.splitlines(True)),
    "spaces at the ends": lambda text: text.replace("\n", "  \n"),
    "no final newline": str.rstrip,
}


@pytest.mark.parametrize("path", NOTATIONS, ids=lambda path: path.name)
def test_every_notation_gives_one_answer_however_it_is_saved(solve, path):
    expected = answer(solve("\n".join([HEADER, *ROWS])))
    assert expected["rows"] == ROWS
    for name, change in WHOLE_FILE.items():
        assert answer(solve(change(path.read_text()), "--mines", 10)) == expected, name


@pytest.mark.parametrize("layout", [
    " ".join, "  ".join, "\t".join, ",".join, ", ".join, ";".join, "\u00a0".join,
    lambda row: ",".join(row) + ",", lambda row: ",".join(f'"{cell}"' for cell in row),
    lambda row: f"| {' | '.join(row)} |", lambda row: repr(list(row)), lambda row: f'"{row}"',
    lambda row: ",".join(row).replace("0", ""), lambda row: row.replace("0", " "),
    lambda row: " ".join(row.replace("0", " ").replace("H", ".")),
    lambda row: row.replace("H", "■").replace("F", "🚩").replace("0", "·")])
@pytest.mark.parametrize("header", ["8x8x10\n", "8 × 8 × 10\n", "8x8x10;;;;;;;\n", ""])
def test_cells_may_be_set_apart(solve, header, layout):
    read = answer(solve(header + "\n".join(map(layout, ROWS))))
    assert (read["rows"], read["mines"]) == (ROWS, 10)


@pytest.mark.parametrize("symbols", ["0HF", ".HF", ".x*", ".#F", "-?*", " .F", "0.F", " #M", "_.*"])
def test_played_positions_survive_every_choice_of_symbols(solve, symbols):
    games = sorted((DATA / "positions/games").glob("*.mine"))
    for path in random.Random(symbols).sample(games, 12):
        header, *rows = path.read_text().split()
        written = [row.translate(str.maketrans("0HF", symbols)).rstrip() for row in rows]
        assert answer(solve("\n".join([header, *written])))["rows"] == rows, path.name


@pytest.mark.parametrize("text", [
    "[[10,10,10],[10,2,1],[10,1,0]]", "```json\n[[-1,-1,-1],[-1,2,1],[-1,1,0],]\n```",
    "array([[10 10 10]\n [10  2  1]\n [10  1  0]])", "10.0,10.0,10.0\n10.0,2.0,1.0\n10.0,1.0,0.0",
    json.dumps([[10, 10, 10], [10, 2, 1], [10, 1, 0]], indent=2), '["HHH", "H21", "H10"]'])
def test_arrays_as_programs_print_them(solve, text):
    assert answer(solve(text))["rows"] == ["HHH", "H21", "H10"]


def test_our_own_json_is_read_back(solve):
    first = solve("3x3x2\nHHH\nH21\nH10\n")
    assert answer(solve(first.stdout)) == answer(first)


def test_the_chosen_reading_is_said(solve):
    assert "--notation '.=0,x=covered'" in solve("3x3x2\nxxx\nx21\nx1.\n").stderr
    assert solve("3x3x2\nHHH\nH21\nH10\n").stderr == ""


def test_two_readings_are_named_and_either_can_be_chosen(solve):
    text = "x1..\n11..\n"
    message = refusal(solve(text))
    assert "'.=0,x=covered'" in message and "'.=covered,x=flag'" in message
    assert answer(solve(text, "--notation", ".=0,x=covered"))["rows"] == ["H100", "1100"]
    assert answer(solve(text, "--notation", ".=covered,x=flag"))["rows"] == ["F1HH", "11HH"]


def test_notation_can_name_new_symbols(solve):
    read = answer(solve("ccc\nc21\nc1o\n", "--notation", "c=covered,o=0"))
    assert read["rows"] == ["HHH", "H21", "H10"]


def test_a_first_row_that_looks_like_a_header_is_a_row(solve):
    assert answer(solve("1x2x1\nxxxxx\n"))["rows"] == ["1H2H1", "HHHHH"]


def test_a_standard_size_gets_the_standard_count(solve):
    result = solve("\n".join(ROWS))
    assert answer(result)["mines"] == 10 and "standard" in result.stderr


def test_another_size_gets_what_holds_for_any_count(solve):
    result = solve("HHH\nH21\nH10\n")
    assert (answer(result)["mines"], answer(result)["safe"]) == (None, [[0, 0]])
    assert "no mine count" in result.stderr


@pytest.mark.parametrize("content, words", [
    ("3x3x2\nHHH\nH2\nH10\n", "line 3: ragged"),
    ("HHHH\nH21\nH10\n", "line 1: ragged"),
    ("HHH\nH2\nH11\n", "line 2: ragged"),
    ("xxxx\nx21\nx1.x\n", "line 2: ragged"),
    ("3x3x2\nHHH\nH2Z\nH10\n", "line 3: unknown character 'Z'"),
    ("HZH\nH21\nH10\n", "line 1: unknown character 'Z'"),
    ("H;NaN;H;H\nH;2;1;H\n", "line 1: unknown character 'NaN'"),
    ("[[10,10],\n[10,1", "line 2: this row's bracket"),
    ("ZQH\nH21\nH10\n", "line 1: unknown character 'Z'"),
    ("HHH\nH21\nHZQ\n", "line 3: unknown character 'Z'"),
    ("3x3x2\nHHH\nH29\nH10\n", "line 3: unknown character '9'"),
    ("3x3x2\nHHH\nH2\x1b\nH10\n", "line 3: unknown character '\\x1b'"),
    ("3x3x2\nHHH\nH21\nH.0\n", "line 4: unknown character '.'"),
    ("3x3x10\nHHH\nH21\nH10\n", "line 1: too many mines"),
    ("\n3x3x6\nHHH\nH21\nH10\n", "line 2: too many mines"),
    ("3x3x2\nHHH\nH21\n", "line 3: the position ends after 2 of its 3 rows"),
    ("3x2x2\nHHH\nH21\nH10\n", "line 4: more rows"),
    ("1x1x0\nH\n\n2x1x0\nHH\n", "line 4: a second position"),
    ("0x3x2\nHHH\n", "line 1: a board of 0x3"),
    ("Dear Sir or Madam\n", "line 1: no position"),
    ("", "line 1: the file is empty"),
    (b"\x7fELF\x02\x01\x01\x00\x00", "line 1: this is not text"),
    ('{"rows": [', "damaged JSON")])
def test_bad_input_is_refused_with_its_line(solve, content, words):
    assert words in refusal(solve(content))


def test_an_impossible_position_names_the_numbers(solve):
    message = refusal(solve("4x2x2\nHH10\n3210\n"))
    assert "0,1" in message


def test_a_mistyped_number_does_not_turn_zeros_into_covered_cells(solve):
    assert "2,1" in refusal(solve("??1..\n??3..\n??1..\n"))


def test_a_large_board_is_read(solve):
    assert answer(solve("500x500x40000\n" + ("H" * 500 + "\n") * 500))["height"] == 500


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (128 << 20, 128 << 20))


@pytest.mark.memory_cap
@pytest.mark.parametrize("make", [
    lambda: "99999x99999x5\nHH\n", lambda: "9" * 40 + "x2x1\nHH\n", lambda: "H" * 5000,
    lambda: "H\n" * 5000, lambda: "\n" * 1000000, lambda: "H" * (17 << 20),
    lambda: "[" + "[]," * 1500000 + "[]]"])
def test_input_past_the_limits_is_refused_in_little_memory(solve, make):
    assert "limit" in refusal(solve(make(), preexec_fn=cap_memory))


@pytest.mark.memory_cap
def test_an_endless_file_is_refused(xsapper):
    result = xsapper("solve", "/dev/zero", preexec_fn=cap_memory)
    assert result.returncode == 2 and "limit" in result.stderr


def test_file_names_stay_plain_text(xsapper):
    result = xsapper("solve", "caf\udce9\x1b[2J\n.mine")
    assert result.returncode == 2
    assert result.stderr == "xsapper: café\\x1b[2J\\x0a.mine: No such file or directory\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_stream_answers_each_position_as_its_last_row_arrives(ending):
    with subprocess.Popen([XSAPPER, "solve", "--stream", "--json"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as solver:
        for lines in (["3x3x2", "HHH", "H21", "H10"], ["", "2x3x2", "H2", "H2", "H1"]):
            solver.stdin.write(ending.join(lines) + ending)
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())["rows"] == lines[-3:]
    assert solver.returncode == 0
