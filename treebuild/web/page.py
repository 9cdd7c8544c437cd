"""Makes the page. What no move can change is written here, so its scripts only play."""

import re
from collections.abc import Sequence
from functools import reduce
from html import escape
from typing import Any

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.report import plural
from treebuild.tree.model import Tree
from treebuild.web import source
from treebuild.web.export import script_json

_ORIGIN = r"(?i)https?://[a-z0-9.-]+(:[0-9]+)?(?=[/?]|$)"  # As much as a security policy can name.
_KNOWN_AS = {2: " (Dordle)", 4: " (Quordle)", 8: " (Octordle)"}


def title_of(name: str, tree: Tree) -> str:
    """What to call a game whose tree has this name."""
    if builtin.name_of(tree.game.words) in ("nyt-all", "original-all"):
        return "Wordle"
    return f"{tree.game.length}-letter game" if name == tree.opener else name


def history_address(tree: Tree, given: str | None) -> str:
    """Where the page's button gets past answers, or "" for a page that makes no request."""
    if given is None:
        real = builtin.name_of(tree.game.words) == "nyt-all" and not tree.game.odds.history
        return builtin.ONLINE * real
    if not re.match(_ORIGIN, url := builtin.address_of(given) or "") or not url.isprintable():
        raise InputError(f"`history_url` must be like https://example.org/past.csv, not {given!r}")
    return url


def _digest(*words: str) -> str:
    """Stored games and links hold these, so the function cannot change."""
    from numpy import base_repr, frombuffer

    units = frombuffer(" ".join(words).encode("utf-16-le"), "<u2").tolist()
    return base_repr(reduce(lambda sum_, unit: (31 * sum_ + unit) % 2**32, units, 0), 36).lower()


def _purpose(game: Game) -> str:
    rules = game.rules
    if rules.mode != "normal":
        return f"{rules.mode.title()} mode"
    if rules.never_lose and not rules.given_up:
        return "Never lose"
    return {"wins": "Most wins", "worst": "No long games"}.get(rules.objective, "Normal")


def _options(values: Sequence[object], labels: Sequence[str]) -> str:
    return "".join(
        f'<option value="{escape(str(value))}">{escape(label)}</option>'
        for value, label in zip(values, labels, strict=True)
    )


def _nouns(game: Game) -> dict[str, str]:
    """What the page says in place of "word" and "letter", if the game has no letters."""
    tiles = "".join(game.words)
    article, noun = ("an", "equation") if "=" in tiles else ("a", "code")
    nouns = {"a word": f"{article} {noun}", "word": noun, "Word": noun.title(), "letter": "symbol"}
    return {} if any(map(str.isalpha, tiles)) else nouns


def _proof(tree: Tree) -> str:
    rules, start = tree.game.rules, tree.forced or [tree.opener]
    opening = f" {'and' if rules.never_lose else 'that'} opens with " + " and ".join(
        f"<bdi>{escape(tree.game.shown(w))}</bdi>" for w in start
    )
    rival = "no strategy" + " that loses as seldom" * rules.never_lose
    if tree.best_opener_proven or tree.proven:
        return f"It is proven that {rival}{opening * (not tree.best_opener_proven)} does better."
    gap = rules.objective == "mean" and 1 - tree.lower_bound / tree.total
    most = (
        f", but {rival}{opening * bool(tree.forced)} saves over {max(gap, 1e-4):.2%} of the guesses"
    )
    return f"It may not be the very best{most * (gap > 0)}."


def _about(tree: Tree) -> str:
    """Which game a tree is for, and its figures."""
    game, counts = tree.game, tree.histogram
    limit = plural(game.limit, "guess") if game.limit else "no limit on guesses"
    rows = "".join(
        f'<tr><th scope="row">{n}</th><td>{counts.get(n, 0)}</td><td><div class="bar" '
        f'style="width: {-(-100 * counts.get(n, 0) // max(counts.values()))}%"></div></td></tr>'
        for n in range(1, tree.worst + 1)
    )
    return (
        f'<div hidden><p class="hint">This page is for words of {game.length} letters in '
        f"{game.rules.mode} mode, with {limit}. It expects the secret to be one of "
        f"{plural(len(game.answers), 'likely word')}"
        + ", some likelier than others" * (game.odds.weights is not None)
        + f". It also knows {plural(len(game.others), 'rare word')}" * bool(game.others)
        + f'.</p><p class="hint">It finds a likely word in {tree.mean:.4f} guesses on average, '
        f"and {tree.worst} at most. "
        + f"It would lose to {plural(tree.over_cap, 'rare word')}. " * bool(tree.over_cap)
        + f'{_proof(tree)}</p><table aria-labelledby="about-title">{rows}</table></div>'
    )


def page(
    contents: dict[str, Any], trees: Sequence[Tree], several: Tree | None, title: str, url: str
) -> str:
    """`contents` has the `trees`, and the one for `several` boards. Past answers are at `url`."""
    names, games = [each["name"] for each in contents["trees"]], [tree.game for tree in trees]
    for packed, tree in zip(
        [*contents["trees"], contents["forBoards"]], [*trees, several], strict=True
    ):
        if tree:
            packed["lists"] = _digest(*tree.game.answers, "", *tree.game.others)
    # Pages of one site share their storage, so each has a key for what it is, wherever it is kept.
    # In version 2 and before, all pages with the same answers shared one.
    shared = f"treeplay-{_digest(*games[0].answers)}"
    own = _digest(title, *names, *(f"{game.rules.mode} {game.limit}" for game in games))
    # Several boards take normal mode, and a secret each.
    most = min((min(len(g.answers), 8) for g in games if g.rules.mode == "normal"), default=1)
    boards, purposes, wordle = range(1, most + 1), list(map(_purpose, games)), title == "Wordle"
    contents |= {"historyUrl": url, "keys": [f"{shared}-{own}", shared], "mostBoards": most}
    origin = re.match(_ORIGIN, url)
    pieces = {
        "/* origin */": origin[0] if origin else "'none'",
        "<!-- title -->": escape(title),
        "<!-- purpose -->": f": {purposes[0].lower()}"
        * (len(names) == 1 and purposes != ["Normal"]),
        "<!-- also -->": "Dordle and Quordle too" * (wordle and most > 3),
        "<!-- ways -->": _options(names, purposes if len(set(purposes)) == len(names) else names),
        "<!-- boards -->": _options(
            boards, [plural(n, "board") + _KNOWN_AS.get(n, "") * wordle for n in boards]
        ),
        "<!-- about -->": "".join(map(_about, trees)),
        "/* length */": str(games[0].length),
        "/* page.css */": source("page.css").decode(),
        "/* page.js */": source("dist/page.js").decode(),
        '"tree data"': script_json(contents | {"nouns": _nouns(games[0])}),
    }
    markers = "|".join(map(re.escape, pieces))
    return re.sub(markers, lambda match: pieces[match[0]], source("page.html").decode())
