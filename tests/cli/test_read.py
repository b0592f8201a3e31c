"""xsapper read on pictures: what it prints, and what it refuses."""

import configparser
import io
import json
import random
import resource
import shutil
import struct
import subprocess
import zlib

import pytest
from PIL import Image, ImageDraw, ImageFilter

from harness.desktop import SOURCE, XSAPPER

ROWS = ["HHHHHHHHH", "H8HH7HH6H", "HHHH4HH3F", "H5H322221", "HH2100000",
        "F21000000", "110000000", "000000000", "000000000"]
WINEMINE = SOURCE / "templates/winemine"
PICTURES = SOURCE / "tests/data/pictures"


def board_picture():
    """ROWS in winemine's tiles, with its first cell at 20,40."""
    ini = configparser.ConfigParser()
    ini.read(WINEMINE / "default/theme.ini")
    names = ini["tiles"]["tiles-16.png"].split()
    sheet = Image.open(WINEMINE / "default/tiles-16.png")
    picture = Image.new("RGB", (190, 200))
    for y, row in enumerate(ROWS):
        for x, symbol in enumerate(row):
            left = 16 * names.index({"H": "covered", "F": "flag"}.get(symbol, symbol))
            picture.paste(sheet.crop((left, 0, left + 16, 16)), (20 + 16 * x, 40 + 16 * y))
    return picture


@pytest.fixture
def read(xsapper, tmp_path):
    def run(picture, *flags, name="picture.png", **options):
        path = tmp_path / name
        path.write_bytes(picture) if isinstance(picture, bytes) else picture.save(path)
        return xsapper("read", path, *flags, **options)
    return run


def test_prints_the_position_and_says_when_the_mines_are_not_known(read):
    result = read(board_picture())
    assert (result.returncode, result.stdout.split()) == (0, ["9x9", *ROWS])
    assert "--mines" in result.stderr
    result = read(board_picture(), "--mines", 24)
    assert (result.stdout.split()[0], result.stderr) == ("9x9x24", "")


@pytest.mark.parametrize("name", ["sgt-mines-digits-off-centre", "xbomb-large-cells",
                                  "gnome-mines-large-cells", "gnome-mines-flag-on-rim",
                                  "sgt-mines-smooth-bevels", "kmines-covered-last-column"])
def test_a_hard_window_is_read(xsapper, name):
    picture = SOURCE / f"tests/data/pictures/{name}.png"
    result = xsapper("read", picture)
    assert (result.stdout, result.stderr) == (picture.with_suffix(".txt").read_text(), "")


def test_a_dialog_over_unseen_rows_makes_no_smaller_board(xsapper):
    picture = SOURCE / "tests/data/pictures/kmines-bare-zeros-under-dialog.png"
    answer = json.loads(xsapper("read", "--json", picture).stdout)
    assert answer.get("height", 9) == 9 or "top" in answer["cut"]


def test_json_has_the_clone_the_grid_and_each_cell(read):
    answer = json.loads(read(board_picture(), "--json", "--mines", 24).stdout)
    assert answer == answer | {
        "width": 9, "height": 9, "mines": 24, "mines_from": "option", "rows": ROWS,
        "state": "playing", "clone": "winemine", "theme": "default", "inferred": False,
        "error": None, "doubtful": [],
        "grid": {"x": list(range(20, 165, 16)), "y": list(range(40, 185, 16))}}
    assert [len(row) for row in answer["confidence"] if min(row) > 0.9] == [9] * 9
    assert answer["tiles"][2][6:] == ["covered", "3", "flag"]


def test_a_rescaled_jpeg_of_a_desktop_is_read(read):
    desktop = Image.linear_gradient("L").resize((1280, 800)).convert("RGB")
    desktop.paste(board_picture(), (871, 433))
    result = read(desktop.resize((1754, 1096), Image.LANCZOS), "--json", name="desktop.jpg")
    answer = json.loads(result.stdout)
    assert (answer["rows"], answer["clone"]) == (ROWS, "winemine")


def test_an_unreadable_cell_is_unknown_and_shown(read, tmp_path):
    picture = board_picture()
    ImageDraw.Draw(picture).rectangle((20 + 16 * 4, 40 + 16, 20 + 16 * 5 - 1, 71), "lightyellow")
    result = read(picture, "--json", "--annotate", tmp_path / "out.png")
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["state"]) == (0, "playing")
    assert answer["doubtful"] == answer["unknown"] == [[4, 1]]
    assert answer["rows"] == [row.replace("7", "H") for row in ROWS]
    assert read(picture).stdout.splitlines()[0] == "9x9 unknown:4,1"
    annotated = Image.open(tmp_path / "out.png")
    assert annotated.size == (380, 400)
    assert annotated.getpixel((2 * (20 + 16 * 5), 2 * 64)) == (0xff, 0x17, 0x44)
    assert annotated.getpixel((2 * (20 + 16 * 7), 2 * 64 + 8)) == (0x00, 0xe5, 0xff)


@pytest.mark.parametrize("past", [0, 1, 8])
def test_a_board_cut_by_the_pictures_edge_is_answered_as_cut(read, xsapper, tmp_path, past):
    text = read(board_picture().crop((0, 0, 20 + 16 * 8 + past, 200)), "--mines", 24).stdout
    assert text.splitlines() == ["8x9 cut:right", *(row[:8] for row in ROWS)]
    assert xsapper("solve", "--json", "-", stdin=text).stdout \
        == xsapper("solve", "--json", tmp_path / "picture.png").stdout != ""


def test_a_pointer_is_not_taken_for_a_digit(xsapper):
    answer = json.loads(xsapper("read", "--json", PICTURES / "xbomb-pointer.png").stdout)
    assert answer["rows"][7][4] == "H"


@pytest.mark.parametrize("name, size, cut", [
    ("gnome-half-row", (16, 15), ["bottom"]), ("wine-cropped-last-row", (16, 15), ["bottom"]),
    ("wine-cropped-mine-called-safe", (16, 3), ["bottom"]), ("wine-whole", (16, 16), [])])
def test_real_windows_that_were_cropped(xsapper, name, size, cut):
    answer = json.loads(xsapper("solve", "--json", PICTURES / f"{name}.png").stdout)
    assert ((answer["width"], answer["height"]), answer["cut"]) == (size, cut)
    assert answer["mines"] == (None if cut else 40)
    assert answer["wrong_flags"] == [] and ([8, 14] not in answer["safe"] or not cut)


def test_a_highlight_that_no_template_has_is_read_by_the_networks(xsapper):
    answer = json.loads(xsapper("solve", "--json", PICTURES / "sgt-flag-beside-zero.png").stdout)
    assert (answer["unknown"], answer["wrong_flags"]) == ([], [[7, 8]])


def test_our_own_advice_does_not_hide_the_board(xsapper, tmp_path):
    advised = tmp_path / "advised.png"
    before = json.loads(xsapper("solve", "--json", PICTURES / "wine-whole.png").stdout)
    xsapper("solve", PICTURES / "wine-whole.png", "--png", advised)
    after = json.loads(xsapper("solve", "--json", advised).stdout)
    assert (after["rows"], after["safe"]) == (before["rows"], before["safe"])


def noise(size, mode="L"):
    return Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))


def page_of_text():
    page, chance = Image.new("RGB", (420, 320), "white"), random.Random(1)
    for y in range(0, 320, 12):
        line = "".join(chance.choices("etaoin shrdlu 12345678", k=70))
        ImageDraw.Draw(page).text((0, y), line, "black")
    return page


def landscape():
    """Blotches at every scale, as in a photograph."""
    picture = noise((3, 2), "RGB").resize((420, 320), Image.BICUBIC)
    for side in (9, 30, 100):
        picture = Image.blend(picture, noise((side, side), "RGB").resize(picture.size), 0.3)
    return picture.filter(ImageFilter.SMOOTH)


@pytest.mark.parametrize("picture", [noise((420, 320)), page_of_text(), landscape(),
                                     Image.new("RGB", (1, 1)), Image.new("L", (420, 320), 190)],
                         ids=["noise", "text", "landscape", "dot", "blank"])
def test_what_is_no_board_is_refused(read, picture):
    result = read(picture, "--json")
    assert (result.returncode, json.loads(result.stdout)["state"]) == (1, "no-board")


def encoded(kind, **options):
    data = io.BytesIO()
    board_picture().save(data, kind, **options)
    return data.getvalue()


@pytest.mark.parametrize("data, cause", [
    (encoded("PNG")[:400], "damaged PNG"),
    (encoded("PNG").replace(b"IDAT", b"IDAT\xff\xff"), "damaged PNG"),
    (encoded("JPEG")[:2000], "damaged JPEG"),
    (encoded("JPEG", progressive=True)[:2000], "damaged JPEG"),
    (encoded("GIF")[:900], "damaged GIF"),
    (encoded("BMP")[:9000], "damaged BMP"),
    (encoded("WEBP")[:900], "damaged WebP"),
    (encoded("PPM"), "not a PNG, JPEG, WebP, GIF, BMP or TIFF"),
], ids=["short-png", "garbled-png", "short-jpeg", "short-progressive", "short-gif", "short-bmp",
        "short-webp", "ppm"])
def test_a_damaged_picture_is_invalid_input(read, data, cause):
    result = read(data)
    assert (result.returncode, result.stdout) == (2, "")
    assert "picture.png: " + cause in result.stderr


def claiming_to_be_huge(kind):
    data = encoded(kind)
    if kind == "JPEG":
        at = data.index(b"\xff\xc0") + 5
        return data[:at] + struct.pack(">HH", 30000, 30000) + data[at + 4:]
    header = b"IHDR" + struct.pack(">II", 30000, 30000) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.memory_cap
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_too_many_pixels_are_refused_before_they_are_allocated(read, kind):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

    result = read(claiming_to_be_huge(kind), preexec_fn=cap_memory)
    assert result.returncode == 2
    assert "30000x30000, and the limit is 50 million pixels" in result.stderr


@pytest.mark.parametrize("kind, mode", [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"),
                                        ("GIF", "P"), ("WEBP", "RGB"), ("BMP", "RGB"),
                                        ("TIFF", "RGB")])
def test_every_format_is_read_from_a_file_and_from_a_pipe(read, tmp_path, kind, mode):
    data = io.BytesIO()
    board_picture().convert(mode, palette=Image.ADAPTIVE).save(
        data, kind, **({"quality": 95} if kind in ("JPEG", "WEBP") else {}))
    assert read(data.getvalue(), "--clone", "winemine").stdout.split()[1:] == ROWS
    piped = subprocess.run([XSAPPER, "read", "--clone", "winemine", "-"], input=data.getvalue(),
                           capture_output=True)
    assert piped.stdout.decode().split()[1:] == ROWS


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_picture_is_turned_the_right_way_up(read, kind):
    data, tags = io.BytesIO(), Image.Exif()
    tags[0x112] = 6
    board_picture().rotate(90, expand=True).save(data, kind, exif=tags,
                                                 **({"quality": 95} if kind == "JPEG" else {}))
    assert read(data.getvalue(), "--clone", "winemine").stdout.split()[1:] == ROWS


@pytest.mark.parametrize("old, new, cause", [
    ("format = 1", "format = 2", "2 is newer than the 1 that this xsapper reads"),
    ("style = led", "stile = led", "did you mean 'style'?"),
    ("style = led", "style led", "expected '[section]' or 'key = value'"),
    ("format = 1", "focus = 50 0 40 100\nformat = 1", "LEFT TOP RIGHT BOTTOM"),
    ("place = right", "place = middle", "expected left|right"),
    ("tiles-16.png = 0", "tiles-16.png = nought", "not 'nought'"),
    ("tiles-16.png = 0", "tiles-16.png = 0 0", "does not divide among"),
    ("tiles-16.png", "gone.png", "gone.png: No such file"),
    ("tiles-16.png", "theme.ini", "not a PNG, JPEG"),
])
def test_a_damaged_theme_is_named_with_its_line(read, tmp_path, old, new, cause):
    copy = shutil.copytree(WINEMINE, tmp_path / "data/xsapper/templates/winemine")
    ini = copy / "default/theme.ini"
    text = ini.read_text()
    ini.write_text(text.replace(old, new))
    result = read(board_picture(), "--clone", "winemine")
    line = text[:text.index(old)].count("\n") + 1
    assert (result.returncode, result.stdout) == (2, "")
    assert f"{ini}:{line}: " in result.stderr and cause in result.stderr


def test_a_picture_and_a_window_together_are_bad_usage(read):
    assert read(board_picture(), "--window", "0x1").returncode == 2


def test_digits_of_a_half_hidden_row_do_not_vouch_for_the_other_sides(xsapper):
    """They read as the counter of a Beginner board, whose size is just what is left in view."""
    answer = json.loads(xsapper("read", "--json", PICTURES / "cropped-to-a-level.png").stdout)
    assert {"top", "right"} <= set(answer["cut"])
