"""Past answers from a web address, by way of a copy that is renewed once a day."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path
from threading import Thread

from platformdirs import user_cache_path, user_data_path

from treebuild import __version__
from treebuild.errors import InputError
from treebuild.reading.past import Entries
from treebuild.reading.text import MAX_BYTES
from treebuild.report import Reporter, Silent, plural
from treebuild.tree.storage import write_file

SECONDS = 5  # For a whole fetch, however slowly the server answers.


def _path(folder: Callable[..., Path], url: str, name: str) -> Path:
    try:
        home = folder("treebuild", appauthor=False)
    except RuntimeError:
        raise InputError("there is no home folder to keep past answers in") from None
    return home / f"{name}-{sha256(os.fsencode(url)).hexdigest()[:16]}.csv"


def copy_path(url: str) -> Path:
    return _path(user_cache_path, url, "past")


def wins_path(url: str) -> Path:
    """Where the player's own wins are, which fill the gaps of this source. That is no cache."""
    return _path(user_data_path, url, "wins")


def _request(url: str) -> bytes:
    from urllib import request

    opener = request.OpenerDirector()  # The usual one would follow a redirect to FTP.
    for kind in ("Proxy", "HTTP", "HTTPS", "Unknown", "HTTPRedirect", "HTTPDefaultError"):
        opener.add_handler(getattr(request, f"{kind}Handler")())
    opener.add_handler(request.HTTPErrorProcessor())
    opener.addheaders = [("User-Agent", f"treebuild/{__version__}")]
    with opener.open(url, timeout=SECONDS) as reply:
        data: bytes = reply.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"the reply is larger than the limit of {MAX_BYTES >> 20} MB")
        if reply.length:
            raise InputError("the reply was cut off")
        if reply.headers.get_content_type() == "text/html" or data.lstrip().startswith(b"<"):
            raise InputError("the reply is a web page, and no list")
    return data


def _download(url: str) -> bytes:
    """On a thread that can be left behind, since a socket's timeout is only for each read."""
    outcome: list[bytes | Exception] = []

    def work() -> None:
        try:
            outcome.append(_request(url))
        except Exception as error:
            outcome.append(error)

    (thread := Thread(target=work, daemon=True)).start()
    thread.join(SECONDS)
    if outcome and isinstance(outcome[0], bytes):
        return outcome[0]
    raise InputError(str(outcome[0]) if outcome else f"it took more than {SECONDS} seconds")


def _check(new: Entries, old: Entries) -> None:
    if not new or 10 * len(new) < 9 * len(old):
        raise InputError(f"the reply has only {plural(len(new), 'answer')}")
    if max(day or "" for day, _ in new) < max((day or "" for day, _ in old), default=""):
        raise InputError("the reply lacks the latest answers")


def fetch(
    url: str, read: Callable[[bytes, Reporter], Entries], reporter: Reporter
) -> Entries | None:
    """The entries of the newest good copy, or None if there is none. `read` refuses a bad one."""
    copy, old, fresh = None, Entries(), False
    with suppress(OSError, InputError):
        copy = copy_path(url)
        fresh = date.fromtimestamp(copy.stat().st_mtime) == date.today()
        old = read(copy.read_bytes(), reporter if fresh else Silent())
    if old and fresh:
        return old
    try:
        _check(new := read(data := _download(url), reporter), old)
    except InputError as error:
        using = f"the last good copy, in {copy}" if old else "no past answers from there"
        reporter.note(f"could not fetch {url}: {error}. Going on with {using}")
        if copy and old:
            with suppress(OSError):
                os.utime(copy)  # That was today's try.
        return old or None
    try:
        (copy := copy_path(url)).parent.mkdir(parents=True, exist_ok=True)
        write_file(copy, data)
    except (OSError, InputError) as error:
        reporter.note(f"could not keep a copy of {url}: {error}")
    return new
