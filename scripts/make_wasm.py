#!/usr/bin/env python3
"""Build the core for the web page, with Emscripten 3.1.6 or later."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILE = ["-std=c++17", "-O3", "-DNDEBUG", "-msimd128", "-fwasm-exceptions", "-ffp-contract=off"]
LINK = ["--no-entry", "-sSTANDALONE_WASM", "-sALLOW_MEMORY_GROWTH", "-sTOTAL_STACK=4MB"]
LINK += ["-sERROR_ON_UNDEFINED_SYMBOLS=0"]  # The worker supplies `progress`.


def build(output: Path) -> None:
    # As one file, which is quicker to compile and lets the compiler inline throughout.
    sources = sorted(path.relative_to(ROOT / "csrc") for path in ROOT.glob("csrc/**/*.cpp"))
    unused = {"avx2", "avx512", "plain"}
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "core.cpp")
        whole.write_text("".join(f'#include "{s}"\n' for s in sources if s.stem not in unused))
        subprocess.run(
            ["em++", *COMPILE, "-Icsrc", *LINK, whole, "-o", output],
            cwd=ROOT,
            env={"NODE_PATH": "/usr/share/nodejs", **os.environ},  # Where Debian's has its modules.
            check=True,
        )
    output.chmod(0o644)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", nargs="?", default=ROOT / "treebuild/tree/page/core.wasm")
    build(Path(parser.parse_args().output).resolve())


if __name__ == "__main__":
    main()
