"""What `learn` refuses before it looks for a display."""

import pytest


@pytest.mark.parametrize("name", ["..", ".", "../x", "a/b", "/tmp/x", ".hidden", "", "a b", "a\nb",
                                  "x" * 65])
def test_a_name_cannot_lead_out_of_the_folder(xsapper, tmp_path, name):
    result = xsapper("learn", name, "--window", 1, "--new-game", "F2", "--force")
    assert result.returncode == 2
    assert "cannot name a profile" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_name_that_is_taken_needs_force(xsapper, tmp_path):
    (tmp_path / "data/xsapper/templates/mine").mkdir(parents=True)
    result = xsapper("learn", "mine", "--window", 1, "--new-game", "F2")
    assert result.returncode == 2
    assert "--force" in result.stderr


@pytest.mark.parametrize("flags, cause", [
    ([], "name the new profile"),
    (["x", "--new-game", "a b"], "--new-game takes a key"),
    (["x", "--new-game", "a\n[launch]"], "--new-game takes a key"),
    (["x", "--new-game-at", "left"], "--new-game-at takes a point"),
    (["x", "--new-game", "F2", "--new-game-at", "1,1"], "either"),
])
def test_bad_usage(xsapper, flags, cause):
    result = xsapper("learn", *flags)
    assert result.returncode == 2
    assert cause in result.stderr
