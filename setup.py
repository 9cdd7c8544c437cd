"""Builds the two native modules. All other metadata is in pyproject.toml."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Python's own flags have -fwrapv, which makes the kernels' index arithmetic slow.
OPTIMISE, CXX, LINK = (
    ["-O3", "-g0", "-fno-wrapv"],
    ["-std=c++17", "-fvisibility=hidden"],
    ["-pthread"],
)
CXX += ["-ffp-contract=off"]  # Results must not depend on fused multiply-add.
# Without /utf-8, it reads sources in the system's code page.
MSVC = ["/O2", "/utf-8"], ["/std:c++17", "/EHsc"], []

# A list for -fsanitize, such as "address,undefined". Python's own flags would hide some findings.
if sanitizers := os.environ.get("TREEBUILD_SANITIZE"):
    LINK += [f"-fsanitize={sanitizers}"]
    # Optimising the checks of memory takes longer to compile than it saves in the tests.
    level = "-O0" if "address" in sanitizers else "-O1"
    OPTIMISE = [level, "-g1", "-UNDEBUG", "-fno-wrapv", "-fno-sanitize-recover=all", *LINK]
    CXX += ["-D_GLIBCXX_ASSERTIONS"]


# One wheel then serves every later Python. Buffers joined the stable ABI in 3.11.
STABLE = {"py_limited_api": True, "define_macros": [("Py_LIMITED_API", "0x030B0000")]}
ABI = STABLE if "--py-limited-api=cp311" in sys.argv else {}


def units() -> list[str]:
    """Each folder is compiled as one file, since reading headers would take most of the time.

    The kernels stay apart, as each defines the same names, and so does the pool, for windows.h.
    """
    found = []
    for folder in sorted({path.parent for path in Path("csrc").rglob("*.cpp")}):
        sources = [path.as_posix() for path in sorted(folder.glob("*.cpp"))]
        if folder.name not in ("base", "kernels"):
            unit = Path("build", "units", f"{folder.name}.cpp")
            unit.parent.mkdir(parents=True, exist_ok=True)
            unit.write_text("".join(f'#include "../../{source}"\n' for source in sources))
            sources = [unit.as_posix()]
        found += sources
    return found


search = Extension(
    "treebuild._core",
    ["treebuild/_core.pyx", *units()],
    depends=sorted(glob("csrc/**/*.?pp", recursive=True)),
    include_dirs=["csrc"],
    language="c++",
    **ABI,
)
checker = Extension("treebuild.proof._parts", ["treebuild/proof/_parts.pyx"], **ABI)


class Build(build_ext):
    """Picks flags by compiler, and compiles several files at once, which setuptools does not."""

    def build_extensions(self) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        flags = MSVC if msvc else (OPTIMISE, CXX, LINK)
        for module in self.extensions:
            optimise, cxx, module.extra_link_args = flags
            module.extra_compile_args = optimise + (cxx if module.language == "c++" else [])
        if msvc:  # Its driver sets itself up on first use, which is not safe on several threads.
            return super().build_extensions()
        serial = self.compiler.compile

        def compile(sources: list[str], **options: object) -> list[str]:
            made = pool.map(lambda source: serial([source], **options), sources)
            return [path for paths in made for path in paths]

        self.compiler.compile, self.parallel = compile, len(self.extensions)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            super().build_extensions()


setup(
    ext_modules=cythonize([search, checker], build_dir="build/cython", language_level=3),
    cmdclass={"build_ext": Build},
)
