"""Writing files so that a failure loses nothing."""

from __future__ import annotations

import os

from treebuild.errors import InputError, WrongTypeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def _descriptor(path: str | os.PathLike[str]) -> int | None:
    """Which of this process's open files a name such as /dev/stdout stands for."""
    name = os.path.abspath(path)
    for _ in range(8):  # Links may go round in circles.
        folder, last = os.path.split(name)
        if last.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(last)
        if os.path.islink(name):
            name = os.path.join(folder, os.readlink(name))
    return None


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether this is a device or a pipe, which must be written to and not replaced."""
    if _descriptor(path) is not None:
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _open_beside(path: str | os.PathLike[str]) -> BinaryIO:
    target = os.path.realpath(path)
    if os.path.isdir(target) or os.fspath(path).endswith(("/", os.sep)):
        raise OSError(0, "it is a folder")
    if not os.path.isdir(os.path.dirname(target)):
        raise OSError(0, "its folder does not exist")
    try:
        os.stat(target)
        if not os.access(target, os.W_OK):
            raise OSError(0, "it is read-only")
    except FileNotFoundError:
        pass
    return open(os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp"), "xb")


def _refusal(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"cannot write {os.fspath(path)}: {error.strerror}")


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, before a long search, if `write_file` would."""
    if not isinstance(path, (str, os.PathLike)):
        raise WrongTypeError("a file's name", "text or a path", path)
    if is_stream(path):
        return
    try:
        with _open_beside(path) as file:
            pass
        os.unlink(file.name)
    except OSError as error:
        raise _refusal(path, error) from None


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside `path`, then rename, so that it holds either the old bytes or all the new."""
    try:
        if is_stream(path):
            # Opening a descriptor's name anew would empty the file that the shell has put there.
            number = _descriptor(path)
            with open(path if number is None else os.dup(number), "wb") as stream:
                stream.write(data)
            return
        file, target = _open_beside(path), os.path.realpath(path)
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(target):
                os.chmod(file.name, os.stat(target).st_mode)
            os.replace(file.name, target)
        except BaseException:
            os.unlink(file.name)
            raise
    except OSError as error:
        raise _refusal(path, error) from None
