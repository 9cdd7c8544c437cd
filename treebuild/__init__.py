"""Compile provably optimal Wordle strategies, and play them.

>>> import treebuild
>>> treebuild.load("salet").guess([])
'salet'
>>> treebuild.feedback("error", "elder")
'GBBBG'
"""

from treebuild.errors import (
    DamagedFileError as DamagedFileError,
    InputError as InputError,
    Interrupted as Interrupted,
    NoTreeError as NoTreeError,
    NoWordFitsError as NoWordFitsError,
    TreebuildError as TreebuildError,
    VerificationError as VerificationError,
)
from treebuild.game.feedback import feedback as feedback
from treebuild.game.model import Game as Game
from treebuild.player import BoardsPlayer as BoardsPlayer, Player as Player, play as play
from treebuild.report import Reporter as Reporter, TreebuildNote as TreebuildNote
from treebuild.tree.model import Tree as Tree, load as load

__version__ = "2.0.0"

# Modules that `treeplay` loads spell this out, since importing `typing` takes longer than a move.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.commands.advise import (
        Advice as Advice,
        BoardsAdvice as BoardsAdvice,
        BoardsSuggestion as BoardsSuggestion,
        Suggestion as Suggestion,
        advise as advise,
    )
    from treebuild.commands.audit import Audit as Audit, Difficulty as Difficulty, audit as audit
    from treebuild.commands.compare import (
        BoardsPerformance as BoardsPerformance,
        Performance as Performance,
        compare as compare,
    )
    from treebuild.commands.compile import compile as compile
    from treebuild.commands.diff import Diff as Diff, Difference as Difference, diff as diff
    from treebuild.commands.export import export as export
    from treebuild.commands.history import PastAnswers as PastAnswers, history as history
    from treebuild.commands.import_tree import import_tree as import_tree
    from treebuild.commands.info import info as info
    from treebuild.commands.rank import Placed as Placed, Ranked as Ranked, rank as rank
    from treebuild.commands.review import (
        Graded as Graded,
        Review as Review,
        Season as Season,
        Verdict as Verdict,
        review as review,
    )
    from treebuild.commands.sheet import Sheet as Sheet, sheet as sheet
    from treebuild.commands.verify import verify as verify
    from treebuild.game.types import (
        AnswerRow as AnswerRow,
        Chooser as Chooser,
        Feedback as Feedback,
        Format as Format,
        Mode as Mode,
        Objective as Objective,
    )
else:
    _HOMES = {
        "commands.advise": "Advice BoardsAdvice BoardsSuggestion Suggestion advise",
        "commands.audit": "Audit Difficulty audit",
        "commands.compare": "BoardsPerformance Performance compare",
        "commands.compile": "compile",
        "commands.diff": "Diff Difference diff",
        "commands.export": "export",
        "commands.history": "PastAnswers history",
        "commands.import_tree": "import_tree",
        "commands.info": "info",
        "commands.rank": "Placed Ranked rank",
        "commands.review": "Graded Review Season Verdict review",
        "commands.sheet": "Sheet sheet",
        "commands.verify": "verify",
        "game.types": "AnswerRow Chooser Feedback Format Mode Objective",
    }
    __all__ = [name for name, value in vars().items() if callable(value)]
    __all__ = sorted(__all__ + " ".join(_HOMES.values()).split())

    def __getattr__(name: str) -> object:
        """Load each job only for those who use it."""
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(__import__(f"treebuild.{home}", fromlist=[name]), name)
        raise AttributeError(f"module 'treebuild' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
