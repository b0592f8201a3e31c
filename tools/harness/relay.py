"""Makes an Xvfb pass for an Xwayland with libei, on systems that have none."""

import contextlib
import itertools
import socket
import struct
import threading
from typing import BinaryIO

from Xlib import X
from Xlib.display import Display
from Xlib.error import ConnectionClosedError
from Xlib.ext import xtest

from harness.desktop import Desktop

QUERY_POINTER, QUERY_EXTENSION, NO_OPERATION, FAKE_INPUT = 38, 98, 127, 2
LATENCY = 0.005


def _address(number: int) -> str:
    return f"\0/tmp/.X11-unix/X{number}"


class Relay:
    """A display for one client, whose XTest events are queued until `allow`.

    The first move is also held until the client has seen that it did not arrive at once, which is
    how it tells a relay from an X server. Like any proxy it drops the descriptors that are
    passed through it.
    """

    def __init__(self, desktop: Desktop) -> None:
        self.queued: list[tuple[int, ...]] = []  # type, detail, x and y
        self._allowed, self._lock = False, threading.Lock()
        self._looks = 0  # at the pointer, while input was queued
        self._own = Display(desktop.display)
        self._xtest = self._own.query_extension("XTEST").major_opcode
        self._server, self._door = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
        self._server.connect(_address(int(desktop.display[1:])))
        for number in itertools.count(300):
            with contextlib.suppress(OSError):
                self._door.bind(_address(number))
                break
        self.display = f":{number}"
        self._door.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    def allow(self) -> None:
        self._allowed = True
        self._deliver()

    def hold(self) -> None:
        with self._lock:
            self._allowed = False

    def _deliver(self) -> None:
        with self._lock, contextlib.suppress(ConnectionClosedError):
            # A second look is asked for only when the first has been answered.
            while self._allowed and self._looks > 1 and self.queued:
                kind, detail, x, y = self.queued.pop(0)
                xtest.fake_input(self._own, kind, detail, X.CurrentTime, X.NONE, x, y)
            self._own.sync()

    def _serve(self) -> None:
        with self._door, self._door.accept()[0] as client, self._server, \
                client.makefile("rb") as requests, contextlib.suppress(OSError):
            threading.Thread(target=self._answer, args=(client,), daemon=True).start()
            greeting = requests.read(12)
            sizes = struct.unpack_from("=HH", greeting, 6)
            self._server.sendall(greeting + requests.read(sum(-(-size // 4) * 4 for size in sizes)))
            while request := self._read_request(requests):
                self._server.sendall(self._rewrite(request))
            self._server.shutdown(socket.SHUT_RDWR)

    def _answer(self, client: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := self._server.recv(1 << 20):
                client.sendall(data)

    @staticmethod
    def _read_request(requests: BinaryIO) -> bytes:
        head = requests.read(4)
        return head and head + requests.read(4 * struct.unpack("=xxH", head)[0] - 4)

    def _rewrite(self, request: bytes) -> bytes:
        if request[0] == QUERY_EXTENSION:
            return request.replace(b"XWAYLAND", b"XINERAMA")
        if request[0] == QUERY_POINTER and self.queued and self._looks < 2:
            self._looks += 1
        elif (request[0], request[1]) == (self._xtest, FAKE_INPUT):
            self.queued.append(struct.unpack_from("=BB18xhh", request, 4))
            request = bytes([NO_OPERATION]) + request[1:]
        else:
            return request
        threading.Timer(LATENCY, self._deliver).start()
        return request
