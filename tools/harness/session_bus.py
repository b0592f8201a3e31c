"""A private session bus for a Desktop, with the services of bus_services.py and no others."""

import json
import subprocess
import sys
from pathlib import Path

from harness.desktop import Desktop

CONFIGURATION = """<busconfig><type>session</type><listen>unix:path={}/private-bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


class SessionBus:
    def __init__(self, desktop: Desktop) -> None:
        (desktop.home / "bus.conf").write_text(CONFIGURATION.format(desktop.home))
        daemon = desktop.start("dbus-daemon", "--config-file=bus.conf", "--print-address",
                               stdout=subprocess.PIPE)
        assert daemon.stdout
        desktop.env["DBUS_SESSION_BUS_ADDRESS"] = daemon.stdout.readline().strip()
        self.services = desktop.start(sys.executable,
                                      str(Path(__file__).with_name("bus_services.py")),
                                      stdout=subprocess.PIPE)
        assert self.services.stdout and self.services.stdout.readline() == "ready\n"

    def notification(self) -> dict[str, str]:
        """Waits for the next, and gives its title and body."""
        assert self.services.stdout
        return dict(json.loads(self.services.stdout.readline()))
