"""What can go wrong, and the exit code that each case gets."""


class TreebuildError(Exception):
    """The base of every error that treebuild raises. `result` is a tree made before it, if any."""

    exit_code = 2
    result: object = None


class InputError(TreebuildError, ValueError):
    """An option, a word or a word file cannot be used, or a file cannot be read or written."""


class WrongTypeError(InputError, TypeError):
    """A Python argument is not of a type that can be used."""

    def __init__(self, name: str, wanted: str, value: object) -> None:
        super().__init__(f"{name} must be {wanted}, not {value!r:.60}")


class DamagedFileError(TreebuildError):
    """A file is not a sound tree, journal or certificate of a version that we know."""


class NoTreeError(TreebuildError):
    """No tree was found. If `proven`, none fits the cap, and `words` are a reason why."""

    exit_code = 1

    def __init__(self, message: str, proven: bool = False, words: list[str] | None = None) -> None:
        super().__init__(message)
        self.proven, self.words = proven, tuple(words or ())


class NoWordFitsError(TreebuildError):
    """No word would have given this feedback."""

    exit_code = 1


class VerificationError(TreebuildError):
    """A well-formed tree or certificate is wrong."""

    exit_code = 1


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended a search. `result` is the best tree or ranking so far, or None."""

    def __init__(self, result: object = None) -> None:
        super().__init__()
        self.result = result
