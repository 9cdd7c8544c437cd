"""The group of bench.py that times the page in Chromium, in runs of the peer's salet."""

from __future__ import annotations

import os
import shutil
import signal
import statistics
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from moves import POPULAR
from timing import BIN, OURS, PEER_SALET, Bench, Run, median, run

import treebuild
from treebuild.tree.file import shipped

# The seconds from confirming the first row until the word shows, and until Best guesses do.
TIMED = """async () => {
  const start = performance.now();
  const until = (selector) => new Promise((done) => new MutationObserver(
    () => document.querySelector(selector) && done((performance.now() - start) / 1000),
  ).observe(document.body, { subtree: true, childList: true }));
  const times = [until("#prompt strong"), until("#best table")];
  document.querySelector("#submit").click();
  return Promise.all(times);
}"""


@contextmanager
def throttled(browser: Any, times: int) -> Iterator[None]:
    """Chromium's own throttle leaves workers alone, so this pauses the page's whole process."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages, over = [each["id"] for each in found if each["type"] == "renderer"], threading.Event()

    def pause() -> None:
        while times > 1 and not over.is_set():
            for sent, seconds in ((signal.SIGSTOP, 0.003 * (times - 1)), (signal.SIGCONT, 0.003)):
                for page in pages:
                    with suppress(ProcessLookupError):
                        os.kill(page, sent)
                time.sleep(seconds)

    (pausing := threading.Thread(target=pause)).start()
    try:
        yield
    finally:
        over.set()
        pausing.join()


def _times(browser: Any, opener: str, colours: str, slower: int) -> list[float]:
    """In a new tab. The player takes two seconds to colour the row."""
    with browser.new_context() as context:
        page = context.new_page()
        with throttled(browser, slower):
            page.goto(Path(shipped()["safe"]).with_name("daily.html").as_uri())
            page.click("#best-panel summary")
            page.fill("#typed", opener)
            page.press("#typed", "Enter")
            page.wait_for_timeout(2000)
            page.fill("#typed", colours)
            return list(page.evaluate(TIMED))


def word_on_the_page(b: Bench) -> None:
    """After each popular opener's three likeliest feedbacks, which leave the most to search."""
    from playwright.sync_api import sync_playwright

    game, moves = treebuild.play().game, []
    for opener in POPULAR:
        weights = Counter[str]()
        for word, weight in game.weight_of.items():
            weights[game.feedback(opener, word)] += weight
        moves += [(opener, colours) for colours, _ in weights.most_common(3)]
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for slower, targets in ((1, ("<= 0.6", "<= 1")), (4, ("", ""))):
            survey = {move: _times(browser, *move, slower) for move in moves}
            # The slowest then takes turns with the peer.
            slowest, runs, peers = max(moves, key=lambda move: survey[move][1]), [], []
            for _ in range(b.repeats):
                runs.append(_times(browser, *slowest, slower))
                peers.append(run(peer, BIN, OURS) if (peer := b.peer(PEER_SALET)) else Run())
            unit, how = median(peers).seconds, ", throttled four times" * (slower > 1)
            for n, what in enumerate(("the word", "Best guesses")):
                usual, most = (
                    statistics.median(t[n] for t in own) for own in (survey.values(), runs)
                )
                b.ratio(f"{what} on the page{how}: median", usual, unit)
                b.ratio(f"{what} on the page{how}: {'='.join(slowest)}", most, unit, targets[n])
