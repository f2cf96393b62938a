"""A link in the middle of a CDP socket, so that the browser's end can be closed without ours knowing."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit


class Wiretap:
    def __init__(self):
        self.spoken_to_since_the_drop = threading.Event()
        self._dropped = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._ours = self._browsers = None

    def in_front_of(self, ws_url):
        """The address to connect to, once, in place of this one."""
        target = urlsplit(ws_url)
        threading.Thread(target=self._connect, args=(target.port,), daemon=True).start()
        return f"ws://127.0.0.1:{self._listener.getsockname()[1]}{target.path}"

    def drop_the_browsers_end(self):
        self._dropped = True
        self._browsers.shutdown(socket.SHUT_RDWR)

    def close(self):
        for link in filter(None, (self._listener, self._browsers, self._ours)):
            with link, contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def _connect(self, port):
        self._ours, _ = self._listener.accept()
        self._browsers = socket.create_connection(("127.0.0.1", port))
        threading.Thread(target=self._copy_back, daemon=True).start()
        with contextlib.suppress(OSError):
            while data := self._ours.recv(65536):
                if self._dropped:
                    self.spoken_to_since_the_drop.set()
                else:
                    self._browsers.sendall(data)

    def _copy_back(self):
        with contextlib.suppress(OSError):
            while data := self._browsers.recv(65536):
                self._ours.sendall(data)
