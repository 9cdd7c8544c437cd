"""The options that `treeplay --remember` keeps for play at a terminal."""

from __future__ import annotations

import json
import re
from pathlib import Path

from platformdirs import user_config_path

from treebuild.errors import InputError
from treebuild.tree.storage import write_file

NAMES = ("--tree", "--opener", "--mode", "--history", "--boards", "--max-guesses")


def path() -> Path:
    return user_config_path("treebuild", appauthor=False) / "treeplay.json"


def _is_text(value: object) -> bool:
    """Of the surrogates, only those that stand for a path's stray bytes can be used."""
    return isinstance(value, str) and not re.search("[\0\ud800-\udc7f\udd00-\udfff]", value)


def remembered() -> dict[str, str]:
    try:
        saved = json.loads(path().read_bytes())
    except FileNotFoundError:
        return {}
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or not all(map(_is_text, saved.values())):
        raise InputError(f"{path()} is damaged. Run treeplay --forget, or --remember anew")
    return {name: saved[name[2:]] for name in NAMES if name[2:] in saved}


def remember(options: dict[str, str]) -> None:
    """They take the place of all that was remembered."""
    path().parent.mkdir(parents=True, exist_ok=True)
    saved = {name[2:]: options[name] for name in NAMES if name in options}
    write_file(path(), f"{json.dumps(saved, indent=2)}\n".encode())


def forget() -> None:
    path().unlink(missing_ok=True)
