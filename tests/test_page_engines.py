"""One whole game in Firefox, and in WebKit, the engine of every browser on an iPhone."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from browser import DAILY_PAGE, program

import treebuild

pytestmark = pytest.mark.slow
ENTER = "\ue007"


def eventually(attempt):
    """The first true result. The limit only keeps a broken page from hanging the suite."""
    for _ in range(600):
        if result := attempt():
            return result
        time.sleep(0.1)
    pytest.fail("the browser never got there")


class WebDriver:
    def __init__(self, port):
        self.port, self.root = port, "/session"
        self.root += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.root + path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
            assert response.status == 200, value
        return value

    def act(self, selector, action, **body):
        eventually(lambda: self.text(".shield") is None)
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/{action}", **body)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent"
        return self.call("/execute/sync", script=script, args=[selector])


class Marionette(WebDriver):
    """Firefox's own protocol for the same commands, so it needs no driver."""

    NAMES = (
        ("/session", "NewSession"),
        ("/url", "Navigate"),
        ("/refresh", "Refresh"),
        ("/element", "FindElement"),
        ("/click", "ElementClick"),
        ("/value", "ElementSendKeys"),
        ("/sync", "ExecuteScript"),
    )

    def __init__(self, port):
        self.stream = socket.create_connection(("127.0.0.1", port), 120).makefile("rwb")
        self.receive()
        self.call("/session")

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def call(self, path, method="POST", **body):
        if method == "DELETE":
            return self.stream.close()
        name = next(name for ending, name in self.NAMES if path.endswith(ending))
        request = json.dumps([0, 0, f"WebDriver:{name}", {"id": path.split("/")[-2], **body}])
        self.stream.write(f"{len(request)}:{request}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error
        return result.get("value")


@contextmanager
def driving(kind, command, port):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, start_new_session=True) as server:
        try:
            eventually(listening)
            driver = kind(port)
            yield driver
            driver.call("", "DELETE")
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@pytest.fixture(params=["webkit", "firefox"])
def engine(request, monkeypatch, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if request.param == "webkit":
        # With two cores, a first search waits for seconds while the engine inlines WebAssembly.
        monkeypatch.setenv("JSC_useOMGInlining", "0")
        kind, command = WebDriver, [program("xvfb-run"), "-a", program("WebKitWebDriver")]
        command += ["--host=127.0.0.1", f"--port={port}"]
    else:
        monkeypatch.setenv("HOME", str(folder))
        # With no name lookups, it reaches for none of its maker's services.
        prefs = {"marionette.port": port, "network.dns.disabled": "true"}
        Path("user.js").write_text("".join(f'user_pref("{k}", {v});\n' for k, v in prefs.items()))
        kind, command = Marionette, [program("firefox-esr", "firefox"), "--headless"]
        command += ["--marionette", "--profile", folder]
    with driving(kind, command, port) as driver:
        yield driver


def test_a_game_from_an_own_opener_to_its_review(engine, cli, treeplay):
    secret, played, moves = "shore", ["crane"], []
    engine.call("/url", url=DAILY_PAGE)
    engine.act("#typed", "value", text=f"crane{ENTER}")
    while True:
        if played[-1] == secret:
            engine.act(".open .tick", "click")
            engine.act("#submit", "click")
            break
        colours = treebuild.feedback(played[-1], secret)
        for place, colour in enumerate(colours, 1):
            for _ in range("BYG".index(colour)):
                engine.act(f".row.open .tile:nth-child({place})", "click")
        if set(colours) == {"B"}:
            engine.act("#grey", "click")
        engine.act("#submit", "click")
        moves.append(f"{played[-1]}={colours}")
        eventually(lambda: engine.text("#status[aria-busy=false]"))
        played.append(engine.text("#prompt strong"))
        assert [played[-1]] == treeplay("", *moves).out.split()

    engine.call("/refresh")
    assert engine.text("#prompt") == f"Solved in {len(played)}"
    engine.act("#review-game", "click")
    review = cli("review --json", *played).json
    assert review["sentence"] == eventually(lambda: engine.text("#review > p"))
    assert review["moves"][0]["sentence"] == engine.text("#review .move p")

    engine.act("#way option:nth-child(3)", "click")
    engine.act("#review-game", "click")
    review = cli("review --json --tree safe", *played).json
    assert review["moves"][0]["estimated"]  # So a budget ended a search, by an exception.
    assert review["sentence"] == eventually(lambda: engine.text("#review > p"))
    engine.act("#way option:nth-child(1)", "click")


def test_several_boards(engine, treeplay):
    engine.call("/url", url=DAILY_PAGE)
    engine.act("#boards option:nth-child(2)", "click")
    eventually(lambda: engine.text("#prompt strong"))
    engine.act("#typed", "value", text=f"BYBBB,BBBBY{ENTER}")
    word = treeplay("--boards 2 BYBBB,BBBBY").out.strip()
    assert eventually(lambda: engine.text("#prompt") == f"Guess 2 of 7: play {word}")
