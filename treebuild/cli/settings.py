"""The file of the options that `treeplay --remember` keeps. A lookup at a terminal reads it."""

import os
import sys

from treebuild.errors import InputError
from treebuild.tree.storage import write_file

NAMES = ("--tree", "--opener", "--mode", "--history", "--boards", "--max-guesses")
LISTS = "--history-for"  # No option, but the name of the accepted words that the history is for.


def path() -> str:
    """Loading platformdirs takes half as long as a whole lookup, so the usual case does without."""
    folder = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    if sys.platform == "linux" and os.path.isabs(folder):
        return os.path.join(folder, "treebuild", "treeplay.json")
    from platformdirs import user_config_dir

    try:
        return os.path.join(user_config_dir("treebuild", appauthor=False), "treeplay.json")
    except RuntimeError:
        raise InputError("there is no home folder to keep settings in") from None


def remembered() -> dict[str, str]:
    """The newest first. A folder that is missing or unreadable holds none."""
    try:
        with open(path(), "rb") as file:
            data = file.read()
    except (OSError, InputError):
        return {}
    import json

    try:
        saved = json.loads(data)
        if any(b"\0" in os.fsencode(value) for value in saved.values()):
            raise ValueError
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{path()} is damaged. Run treeplay --forget, or --remember anew"
        ) from None
    return {f"--{name}": value for name, value in saved.items() if f"--{name}" in (*NAMES, LISTS)}


def remember(options: dict[str, str]) -> None:
    import json

    try:
        os.makedirs(os.path.dirname(path()), exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {error.filename}: {error.strerror}") from None
    saved = {name[2:]: value for name, value in options.items()}
    write_file(path(), f"{json.dumps(saved, indent=2)}\n".encode())


def forget() -> None:
    if os.path.lexists(path()):
        os.unlink(path())
