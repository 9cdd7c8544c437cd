"""One whole game in WebKit, the engine of every browser on an iPhone."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time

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
    pytest.fail("WebKit never got there")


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
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/{action}", **body)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent"
        return self.call("/execute/sync", script=script, args=[selector])


@pytest.fixture
def webkit(monkeypatch):
    # With two cores, a first search waits for seconds while the engine inlines WebAssembly.
    monkeypatch.setenv("JSC_useOMGInlining", "0")
    command = [program("xvfb-run"), "-a", program("WebKitWebDriver"), "--host=127.0.0.1"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True) as server:
        try:
            eventually(listening)
            driver = WebDriver(port)
            yield driver
            driver.call("", "DELETE")
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def test_a_game_from_an_own_opener_to_its_review(webkit, cli, treeplay):
    secret, played, moves = "shore", ["crane"], []
    webkit.call("/url", url=DAILY_PAGE)
    webkit.act("#typed", "value", text=f"crane{ENTER}")
    while True:
        colours = treebuild.feedback(played[-1], secret)
        for place, colour in enumerate(colours, 1):
            for _ in range("BYG".index(colour)):
                webkit.act(f".row.open .tile:nth-child({place})", "click")
        if set(colours) == {"B"}:
            webkit.act("#grey", "click")
        webkit.act("#submit", "click")
        if played[-1] == secret:
            break
        moves.append(f"{played[-1]}={colours}")
        eventually(lambda: webkit.text("#move-search[hidden]") is not None)
        played.append(webkit.text("#prompt strong"))
        assert [played[-1]] == treeplay("", *moves).out.split()

    webkit.call("/refresh")
    assert webkit.text("#prompt") == f"Solved in {len(played)}"
    webkit.act("#review-game", "click")
    review = cli("review --json", *played).json
    assert f"loss {review['loss']:.3f}" in eventually(lambda: webkit.text("#review > p"))
