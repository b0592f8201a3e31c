"""Games that no profile describes: the test game's habits, a terminal game and a web page."""

import os
import shlex
import shutil
from pathlib import Path

from harness.deals import dealer_env
from harness.desktop import SOURCE, Desktop
from harness.testgame import OwnGame

HABITS: dict[str, tuple[object, ...]] = {
    "sampled": ("--sample", 33),
    "last-click": ("--last-click",),
    "label": ("--label",),
    "highlight": ("--hover",),
    "animation": ("--animate", 150),
    "starts-open": ("--starts-open",),
    "shut-zeros": ("--shut-zeros",),
    "menu": ("--menu",),
    "dialog": ("--dialog",),
    "oblong": ("--oblong",),
    "no-lines": ("--no-lines",),
    "status-bar": ("--status-bar",),
    "zoom": ("--zoom",),
    "cursor": ("--cursor",),
    "any-button": ("--any-button",),
    "flags-stick": ("--flags-stick",),
    "loss-opens-all": ("--loss-opens-all",),
    "banner": ("--banner",),
    "win-shows-mines": ("--win-shows-mines",),
}
PAGE = SOURCE / "tests/data/page/mines.html"


def terminal_command(desktop: Desktop, mines: list[tuple[int, int]], log: Path) -> str:
    """nbmines in xterm, with these mines in every game, and a log of all that it prints."""
    # A copy is not set-group-ID, so it heeds LD_PRELOAD.
    program = shutil.copyfile("/usr/games/nbmines", desktop.home / "nbmines")
    program.chmod(0o700)
    env = dealer_env(desktop, [value for x, y in mines for value in (y, x)])
    game = shlex.join(["env", *(f"{name}={value}" for name, value in env.items()), str(program)])
    return shlex.join(["xterm", "-fa", "DejaVu Sans Mono", "-fs", "14", "-e",
                       "script", "--quiet", "--flush", "--command", game, str(log)])


def browser_command(page: str, folder: Path) -> str:
    """Chromium on a local page, with its data in `folder` and no host name that resolves."""
    flags = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--test-type",
             "--disable-background-networking", "--disable-component-update",
             "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}",
             "--window-size=800,760", *["--no-sandbox"] * (os.geteuid() == 0)]
    return shlex.join([shutil.which("chromium") or "chromium", *flags, page])


def new_game_flags(game: OwnGame, flags: tuple[object, ...]) -> tuple[str, ...]:
    """What a user would tell `play` about the test game with these flags."""
    if "--dialog" in flags:
        return ()
    if "--zoom" in flags:
        return ("--new-game-at", "{},{}".format(*game.ready["button"]))
    return ("--new-game", "F2")


def faults(game: OwnGame, played: list[dict[str, object]]) -> list[str]:
    """Compares the games that `play` reported with the test game's own log."""
    found = [f"game {n} was a blunder" for n, one in enumerate(played, 1) if one["blunder"]]
    if strays := game.events("stray"):
        found.append(f"{len(strays)} stray clicks")
    results = game.events("result")
    if [one["result"] for one in played] != [event["state"] for event in results]:
        found.append(f"the game says {[event['state'] for event in results]}")
    for one, event in zip(played, results):
        last = [click for click in game.events("click")
                if click["game"] == event["game"] and click["state"] == "lost"][:1]
        guess = one["last_guess"]
        if last and not (isinstance(guess, dict) and all(guess[k] == last[0][k] for k in "xy")):
            found.append(f"game {event['game']} was not lost by its guess")
    return found
