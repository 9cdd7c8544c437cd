"""Behind scripts/run: `in_venv.py [--extras NAME,...] COMMAND ...`. Keeps .venv up to date."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
STAMP = VENV / "treebuild-stamp"  # Lines: the checkout's place, its fingerprint, and the extras.
# Python sources are used in place, so only these call for a rebuild.
BUILT_FROM = ("setup.py", "pyproject.toml", "csrc/**/*.?pp", "treebuild/**/*.pyx")
# Where Debian's ccache keeps its stand-ins for the compilers. With it, rebuilds are incremental.
CCACHE = Path("/usr/lib/ccache")


def fingerprint() -> str:
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in sorted(path for pattern in BUILT_FROM for path in ROOT.glob(pattern)):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def install(extras: "set[str]") -> None:
    wanted = fingerprint()
    built, *installed = (STAMP.exists() and STAMP.read_text().splitlines()[1:]) or [""]
    core = [path for path in ROOT.glob("treebuild/_core.*") if path.suffix in (".so", ".pyd")]
    if built == wanted and core and extras <= set(installed):
        STAMP.touch()
        return
    print("Building treebuild in .venv. This takes about a minute.", file=sys.stderr)
    extras = extras.union(installed)
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    environment = dict(os.environ)
    if CCACHE.is_dir():
        environment["PATH"] = os.pathsep.join([str(CCACHE), *os.get_exec_path()])
    for step in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--editable", target],
        [str(BIN / "python"), "-m", "compileall", "-q", "treebuild"],
    ):
        if subprocess.call(
            step, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr
        ):
            sys.exit(
                "The build failed. It needs Python's venv module and headers, and a C++17 compiler."
            )
    STAMP.write_text("\n".join([str(ROOT), wanted, *sorted(extras)]))


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("treebuild needs Python 3.10 or later. Set PYTHON to the one to use.")
    extras: set[str] = set()
    if arguments[:1] == ["--extras"] and len(arguments) > 1:
        extras, arguments = set(arguments[1].split(",")), arguments[2:]
    if not arguments:
        sys.exit("usage: scripts/run [--extras NAME,...] COMMAND ..., as in: scripts/run treeplay")
    install(extras)
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if sys.platform == "win32":
        return subprocess.call(arguments, shell=True)
    try:
        os.execvp(arguments[0], arguments)
    except OSError as error:
        sys.exit(f"cannot run {arguments[0]}: {error.strerror}")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
