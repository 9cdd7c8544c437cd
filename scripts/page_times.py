"""The group of bench.py that times the page in Chromium, in runs of the peer's salet."""

import math
import shutil
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from timing import Bench
from workloads import second_moves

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
            for act, turns in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
                for page in pages:
                    with suppress(psutil.NoSuchProcess):
                        act(psutil.Process(page))
                over.wait(0.003 * turns)

    (pausing := threading.Thread(target=pause)).start()
    try:
        yield
    finally:
        over.set()
        pausing.join()


def _times(browser: Any, opener: str, colours: str, slower: int) -> list[float]:
    """In a new tab. The player takes two seconds to colour the row."""
    with browser.new_context() as context, context.new_page() as page, throttled(browser, slower):
        page.goto(Path(shipped()["safe"]).with_name("daily.html").as_uri())
        page.click("#best-panel summary")
        page.fill("#typed", opener)
        page.press("#typed", "Enter")
        page.wait_for_timeout(2000)
        page.fill("#typed", colours)
        return list(page.evaluate(TIMED))


def page(b: Bench) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for slower, limits in ((1, (0.6, 1)), (4, (math.inf, math.inf))):
            rows = {row: _times(browser, *row, slower) for row, _ in second_moves().most_common(20)}
            slowest, unit = max(rows, key=lambda row: rows[row][1]), b.salet()
            again = [_times(browser, *slowest, slower) for _ in range(b.repeats)]
            for n, what in enumerate(("The word", "Best guesses")):
                name = f"{what} on the page" + f", {slower} times slower" * (slower > 1)
                usual, most = (statistics.median(t[n] for t in o) for o in (rows.values(), again))
                b.ratio(f"{name}: the median", usual, unit)
                b.ratio(f"{name}: {'='.join(slowest)}", most, unit, limits[n])
