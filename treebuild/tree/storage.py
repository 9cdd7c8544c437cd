"""Writing files so that a failure loses nothing."""

from __future__ import annotations

import os

from treebuild.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether this is a device or a pipe, which must be written to and not replaced."""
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
    if _is_stream(path):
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
        if _is_stream(path):
            with open(path, "wb") as stream:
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
