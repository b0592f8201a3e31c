"""Our own test game (tests/game) on a Desktop, and its log."""

import json
import tempfile
from typing import Any

from harness.desktop import BUILD, Desktop, wait_for

PROGRAM = str(BUILD / "test-game")
Event = dict[str, Any]


def install_profile(desktop: Desktop, *flags: object, careful: bool = False) -> None:
    """Gives the desktop's user the profile "test-game", for a game with these flags.

    Unless it is `careful`, as a learned one is, it is played as a shipped one is.
    """
    folder = desktop.home / ".local/share/xsapper/templates/test-game"
    desktop.run(PROGRAM, *map(str, flags), "--profile", str(folder)).check_returncode()
    if not careful:
        profile = folder / "clone.ini"
        profile.write_text(profile.read_text().replace("careful = yes", "careful = no"))


class OwnGame:
    """Starts the game with the given flags, and waits until it is on screen."""

    def __init__(self, desktop: Desktop, *flags: object) -> None:
        with tempfile.NamedTemporaryFile("w", dir=desktop.home, delete=False) as log:
            self._log = log.name
            self.process = desktop.start(PROGRAM, *map(str, flags), stdout=log)
        self.ready = wait_for(lambda: self.events("ready"), "the test game")[0]
        self.window: int = self.ready["window"]

    def events(self, *names: str) -> list[Event]:
        """What has happened so far: the events with these names, or all."""
        with open(self._log) as log:
            events = [json.loads(line) for line in log.read().split("\n")[:-1]]
        return [event for event in events if not names or event["event"] in names]

    def rows(self) -> list[str]:
        """The true position now."""
        return list(self.events()[-1]["rows"])

    def centre(self, x: int, y: int) -> tuple[int, int]:
        """The middle of a cell, in the window's coordinates."""
        (left, top), pitch = self.ready["origin"], self.ready["pitch"]
        return left + x * pitch + pitch // 2, top + y * pitch + pitch // 2
