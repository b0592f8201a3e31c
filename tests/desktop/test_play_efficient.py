"""`xsapper play --style efficient` with the real games, each of which has its own way to chord."""

import pytest

from harness.playing import Play


@pytest.mark.parametrize("clone", ["gnome-mines", "sgt-mines"])
def test_a_won_game_reports_its_efficiency(desktop, clone):
    """Games are played until one is won, so that luck cannot fail the test."""
    won = []
    while not won:
        run = Play(desktop, "--launch", clone, "--level", "intermediate", "--close",
                   "--style", "efficient")
        assert run.finish() == 0, run.notes
        assert run.complaints == [] and run.events[-1]["blunders"] == 0
        won = [game for game in run.games if game["result"] == "won"]
    assert won[0]["efficiency"] == pytest.approx(won[0]["3bv"] / won[0]["clicks"])
