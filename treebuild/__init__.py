"""Compile provably optimal Wordle strategies, and play them.

>>> import treebuild
>>> treebuild.load("salet").guess([])
'salet'
>>> treebuild.feedback("error", "elder")
'GBBBG'
"""

from treebuild.errors import (
    DamagedFileError,
    InputError,
    Interrupted,
    NoTreeError,
    NoWordFitsError,
    TreebuildError,
    VerificationError,
)
from treebuild.game.feedback import feedback
from treebuild.game.model import Game
from treebuild.player import Player, play
from treebuild.report import Reporter, TreebuildNote
from treebuild.tree.model import Tree, load

# Modules that `treeplay` loads spell this out, since importing `typing` takes longer than a move.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.analysis.advice import Advice, Suggestion
    from treebuild.analysis.audit import Audit
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.difficulty import Difficulty
    from treebuild.analysis.league import Placed, Ranked
    from treebuild.analysis.review import Graded, Review
    from treebuild.api import (
        advise,
        audit,
        compare,
        compile,
        diff,
        export,
        import_tree,
        info,
        rank,
        review,
        verify,
    )
    from treebuild.game.types import Format, Mode, Objective
    from treebuild.tree.figures import AnswerRow, Diff, Difference

__version__ = "1.0.0"
__all__ = [
    "Advice",
    "AnswerRow",
    "Audit",
    "DamagedFileError",
    "Diff",
    "Difference",
    "Difficulty",
    "Format",
    "Game",
    "Graded",
    "InputError",
    "Interrupted",
    "Mode",
    "NoTreeError",
    "NoWordFitsError",
    "Objective",
    "Performance",
    "Placed",
    "Player",
    "Ranked",
    "Reporter",
    "Review",
    "Suggestion",
    "Tree",
    "TreebuildError",
    "TreebuildNote",
    "VerificationError",
    "advise",
    "audit",
    "compare",
    "compile",
    "diff",
    "export",
    "feedback",
    "import_tree",
    "info",
    "load",
    "play",
    "rank",
    "review",
    "verify",
]

if not TYPE_CHECKING:
    _HOMES = {
        "analysis.advice": "Advice Suggestion",
        "analysis.audit": "Audit Difficulty",
        "analysis.compare": "Performance",
        "analysis.league": "Placed Ranked",
        "analysis.review": "Graded Review",
        "game.types": "Format Mode Objective",
        "tree.figures": "AnswerRow Diff Difference",
    }

    def __getattr__(name: str) -> object:
        """Load the compiler only for those who use it."""
        if name not in __all__:
            raise AttributeError(f"module 'treebuild' has no attribute {name!r}")
        from importlib import import_module

        home = next((home for home, names in _HOMES.items() if name in names.split()), "api")
        return getattr(import_module(f"treebuild.{home}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
