"""Stands in for a desktop's notification server and its screenshot portal.

Each notification is a line of JSON on standard output. The screenshot is a copy of the file
"screen.png", and is refused if there is none.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import dbus
import dbus.lowlevel
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

REQUEST = "/org/freedesktop/portal/desktop/request/xsapper"

bus = dbus.SessionBus(mainloop=DBusGMainLoop())


def send(message: Any, signature: str, *values: Any) -> None:
    message.append(*values, signature=signature)
    bus.send_message(message)


def take_screenshot(caller: str) -> None:
    signal = dbus.lowlevel.SignalMessage(REQUEST, "org.freedesktop.portal.Request", "Response")
    signal.set_destination(caller)
    if Path("screen.png").exists():
        saved = Path(shutil.copyfile("screen.png", "Screenshot 1.png")).resolve()
        send(signal, "ua{sv}", 0, {"uri": saved.as_uri()})
    else:
        send(signal, "ua{sv}", 1, {})


def on_message(_: Any, call: Any) -> Any:
    if not isinstance(call, dbus.lowlevel.MethodCallMessage):
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED
    reply = dbus.lowlevel.MethodReturnMessage(call)
    if call.get_member() == "GetCapabilities":
        send(reply, "as", ["body", "body-markup"])
    elif call.get_member() == "Notify":
        print(json.dumps(dict(zip(("title", "body"), call.get_args_list()[3:]))), flush=True)
        send(reply, "u", 1)
    elif call.get_member() == "Screenshot":
        send(reply, "o", REQUEST)
        take_screenshot(call.get_sender())
    else:
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED
    return dbus.lowlevel.HANDLER_RESULT_HANDLED


bus.add_message_filter(on_message)
bus.request_name("org.freedesktop.Notifications")
bus.request_name("org.freedesktop.portal.Desktop")
print("ready", flush=True)
GLib.MainLoop().run()
