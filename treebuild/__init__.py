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
from treebuild.player import BoardsPlayer, Player, play
from treebuild.report import Reporter, TreebuildNote
from treebuild.tree.model import Tree, load

__version__ = "1.0.0"

# Modules that `treeplay` loads spell this out, since importing `typing` takes longer than a move.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.commands.advise import Advice, BoardsAdvice, BoardsSuggestion, Suggestion, advise
    from treebuild.commands.audit import Audit, Difficulty, audit
    from treebuild.commands.compare import BoardsPerformance, Performance, compare
    from treebuild.commands.compile import compile
    from treebuild.commands.diff import Diff, Difference, diff
    from treebuild.commands.export import export
    from treebuild.commands.import_tree import import_tree
    from treebuild.commands.info import info
    from treebuild.commands.rank import Placed, Ranked, rank
    from treebuild.commands.review import Graded, Review, Season, Verdict, review
    from treebuild.commands.sheet import Sheet, sheet
    from treebuild.commands.verify import verify
    from treebuild.game.types import AnswerRow, Chooser, Format, Mode, Objective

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
        "commands.advise": "Advice BoardsAdvice BoardsSuggestion Suggestion advise",
        "commands.audit": "Audit Difficulty audit",
        "commands.compare": "BoardsPerformance Performance compare",
        "commands.compile": "compile",
        "commands.diff": "Diff Difference diff",
        "commands.export": "export",
        "commands.import_tree": "import_tree",
        "commands.info": "info",
        "commands.rank": "Placed Ranked rank",
        "commands.review": "Graded Review Season Verdict review",
        "commands.sheet": "Sheet sheet",
        "commands.verify": "verify",
        "game.types": "AnswerRow Chooser Format Mode Objective",
    }

    def __getattr__(name: str) -> object:
        """Load each job only for those who use it."""
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(__import__(f"treebuild.{home}", fromlist=[name]), name)
        raise AttributeError(f"module 'treebuild' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
