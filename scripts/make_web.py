#!/usr/bin/env python3
"""Rebuild treebuild/web/dist/: the scripts with esbuild, and the core with Emscripten and WABT."""

import hashlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "treebuild" / "web"
CORE = WEB / "dist" / "core.wasm"
ESBUILD = ["npx", "--yes", "esbuild@0.28.2", "--bundle", "--target=es2022", "--log-level=warning"]
# The module keeps its comments, since some tell other bundlers what to leave alone.
BUNDLES = {
    "page.js": ["ui/main.js", "--minify"],
    "worker.js": ["worker.js", "--minify"],
    "module.js": ["module.js", "--format=esm"],
}
COMPILE = ["-std=c++17", "-DNDEBUG", "-msimd128", "-fwasm-exceptions", "-ffp-contract=off"]
COMPILE += ["-fno-rtti"]  # It only adds to the download.
LINK = ["-Os", "--no-entry", "-sSTANDALONE_WASM", "-sALLOW_MEMORY_GROWTH", "-sTOTAL_STACK=4MB"]
LINK += ["-sERROR_ON_UNDEFINED_SYMBOLS=0"]  # lib/core.js supplies those of csrc/protocol/web.cpp.
NATIVE = {"avx2", "avx512", "vbmi", "plain"}  # The page has no use for these files.
NATIVE |= {"jobs", "pairs", "sheet", "proof_plain", "proof_constrained"}


def bundle(name: str) -> bytes:
    return subprocess.check_output([*ESBUILD, *BUNDLES[name]], cwd=WEB)


def sources(ending: str) -> list[Path]:
    return sorted(
        p.relative_to(ROOT) for p in ROOT.glob(f"csrc/**/{ending}") if p.stem not in NATIVE
    )


def stamp() -> bytes:
    """A custom section for the end of the core. Its name is a digest of the core's sources."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for path in sources("*.?pp"):
        digest.update((ROOT / path).read_bytes())
    return bytes([0, 65, 64]) + digest.hexdigest().encode()


def for_webkit(core: bytes) -> bytes:
    """WebKit's interpreter takes what an indirect call throws to come from the next instruction.
    If a `try` starts or ends there, the wrong handler runs, so each such call gets a `nop`."""
    text = subprocess.check_output(["wasm2wat", "--enable-exceptions", "-"], input=core)
    text = re.sub(rb"call_indirect \(type \d+\)", rb"\g<0> nop", text)
    return subprocess.check_output(
        ["wat2wasm", "--enable-exceptions", "-", "--output=-"], input=text
    )


def build_core() -> None:
    def emscripten(*arguments: str | Path) -> None:
        environment = {"NODE_PATH": "/usr/share/nodejs", **os.environ}  # For Debian's.
        subprocess.run(["em++", *COMPILE, *arguments], cwd=ROOT, env=environment, check=True)

    # The search is built for speed and the rest for size, each as one file, to inline throughout.
    small = ("protocol", "play", "boards", "tasks")
    searching = [p for p in sources("*.cpp") if p.parent.name not in small]
    groups = {"-O3": searching, "-Os": [p for p in sources("*.cpp") if p not in searching]}
    with tempfile.TemporaryDirectory() as folder:
        for level, paths in groups.items():
            whole = Path(folder, f"core{level}.cpp")
            whole.write_text("".join(f'#include "{path.as_posix()}"\n' for path in paths))
            emscripten(level, "-I.", "-Icsrc", "-c", whole, "-o", whole.with_suffix(".o"))
        emscripten(*LINK, *sorted(Path(folder).glob("*.o")), "-o", Path(folder, "core.wasm"))
        CORE.write_bytes(for_webkit(Path(folder, "core.wasm").read_bytes()) + stamp())


if __name__ == "__main__":
    for name in BUNDLES:
        (WEB / "dist" / name).write_bytes(bundle(name))
    if not CORE.exists() or not CORE.read_bytes().endswith(stamp()):
        build_core()
