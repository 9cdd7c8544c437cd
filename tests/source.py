"""A source of past answers on loopback, which can fail in the ways that real ones do."""

import json
import threading
from contextlib import suppress
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import SMALL

TODAY = date.today()
# The last is today's, as in many public lists.
PAST = [(str(TODAY - timedelta(age)), word) for age, word in enumerate(SMALL[:11])][::-1]
GOOD = json.dumps([{"date": day, "word": word} for day, word in PAST]).encode()
# By name: the status, the headers, the body, and what the note on it says.
FAULTS = {
    "404": (404, {}, b"404: Not Found", "404"),
    "429": (429, {}, b"Too many requests", "429"),
    "html": (200, {"Content-Type": "text/html"}, b"<p>About crane</p>", "web page"),
    "html as text": (200, {}, b"\n<!doctype html>\nabout\ncrane", "web page"),
    "cut off": (200, {"Content-Length": len(GOOD)}, GOOD[:99], ""),
    "cut off, with no length": (200, {"Content-Length": None}, GOOD[:-9], ""),
    "shorter": (200, {}, f"{TODAY},crane".encode(), "answer"),
    "empty": (200, {}, b"", ""),
    "error as text": (200, {}, b"Sorry, there was an error. Try again later.", ""),
    "too large": (200, {}, GOOD + b" " * (16 << 20), "16 MB"),
    "slow": (200, {"Content-Length": 10**4}, None, "seconds"),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        moved = 302, {"Location": "/past.json"}, b""
        status, headers, body, *_ = moved if self.path == "/moved" else self.server.reply
        self.send_response(status)
        usual = {"Content-Length": len(body or ""), "Access-Control-Allow-Origin": "*"}
        for name, value in (usual | {"Cache-Control": "max-age=600"} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            while body is None and not self.server.ending.wait(0.05):
                self.wfile.write(b" ")  # Too often for a socket's timeout.
            self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def source(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply, server.ending = [], (200, {}, GOOD), threading.Event()
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.origin}/past.json"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ending.set()
        server.shutdown()
