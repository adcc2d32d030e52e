"""A relay on loopback in front of a server, to cut the network for real. Playwright's offline mode has gaps."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._port = server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._connections = []
        self._is_cut = False
        self._lock = threading.Lock()  # or a connection that is being made would outlive the cut
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        with self._lock:
            self._is_cut = True
            while self._connections:
                _hang_up(self._connections.pop())

    def mend(self):
        self._is_cut = False

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                with self._lock:
                    if self._is_cut:
                        _hang_up(browser)
                        continue
                    server = socket.create_connection(("127.0.0.1", self._port))
                    self._connections += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    threading.Thread(target=_pass_on, args=ends, daemon=True).start()


def _pass_on(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
