"""Compile provably optimal Wordle strategies, and play them.

>>> import treebuild
>>> treebuild.load("salet").guess([])
'salet'
>>> treebuild.feedback("error", "elder")
'GBBBG'
"""

from treebuild.api.starting import play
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
from treebuild.player import Player
from treebuild.report import Reporter, TreebuildNote
from treebuild.tree.model import Tree, load

__version__ = "1.0.0"

# Modules that `treeplay` loads spell this out, since importing `typing` takes longer than a move.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.analysis.advice import Advice, Suggestion
    from treebuild.analysis.audit import Audit
    from treebuild.analysis.boards import BoardsAdvice, BoardsSuggestion
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.difficulty import Difficulty
    from treebuild.analysis.league import Placed, Ranked
    from treebuild.analysis.review import Graded, Review, Season, Verdict
    from treebuild.analysis.sample import BoardsPerformance
    from treebuild.analysis.sheet import Sheet
    from treebuild.api.compiling import compile
    from treebuild.api.playing import advise
    from treebuild.api.ranking import rank
    from treebuild.api.reviewing import review
    from treebuild.api.sheets import sheet
    from treebuild.api.studies import audit, compare
    from treebuild.api.trees import diff, export, import_tree, info, verify
    from treebuild.boards import BoardsPlayer
    from treebuild.game.types import AnswerRow, Chooser, Format, Mode, Objective
    from treebuild.tree.figures import Diff, Difference

__all__ = [
    "Advice",
    "AnswerRow",
    "Audit",
    "BoardsAdvice",
    "BoardsPerformance",
    "BoardsPlayer",
    "BoardsSuggestion",
    "Chooser",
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
    "Season",
    "Sheet",
    "Suggestion",
    "Tree",
    "TreebuildError",
    "TreebuildNote",
    "Verdict",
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
    "sheet",
    "verify",
]

if not TYPE_CHECKING:
    _HOMES = {
        "analysis.advice": "Advice Suggestion",
        "analysis.review": "Graded Review Season Verdict",
        "analysis.audit": "Audit Difficulty",
        "analysis.boards": "BoardsAdvice BoardsSuggestion",
        "analysis.sample": "BoardsPerformance",
        "analysis.sheet": "Sheet",
        "boards": "BoardsPlayer",
        "analysis.compare": "Performance",
        "analysis.league": "Placed Ranked",
        "api.compiling": "compile",
        "api.playing": "advise",
        "api.reviewing": "review",
        "api.ranking": "rank",
        "api.sheets": "sheet",
        "api.studies": "audit compare",
        "api.trees": "diff export import_tree info verify",
        "game.types": "AnswerRow Chooser Format Mode Objective",
        "tree.figures": "Diff Difference",
    }

    def __getattr__(name: str) -> object:
        """Load each job only for those who use it."""
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(__import__(f"treebuild.{home}", fromlist=[name]), name)
        raise AttributeError(f"module 'treebuild' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
