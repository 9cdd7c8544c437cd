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
from treebuild.report import Reporter, TreebuildNote
from treebuild.tree.file import load
from treebuild.tree.model import Tree

# Modules that `treeplay` loads spell this out, since importing `typing` takes longer than a move.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.api import advise, compare, compile, export, import_tree, rank, review, verify

__version__ = "1.0.0"
__all__ = [
    "DamagedFileError",
    "InputError",
    "Interrupted",
    "NoTreeError",
    "NoWordFitsError",
    "Reporter",
    "Tree",
    "TreebuildError",
    "TreebuildNote",
    "VerificationError",
    "advise",
    "compare",
    "compile",
    "export",
    "feedback",
    "import_tree",
    "load",
    "rank",
    "review",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Load the compiler only for those who use it."""
        if name not in __all__:
            raise AttributeError(f"module 'treebuild' has no attribute {name!r}")
        from treebuild import api

        return getattr(api, name)
