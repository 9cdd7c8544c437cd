"""Builds the two native modules. All other metadata is in pyproject.toml."""

import os
import sys
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

if sys.platform == "win32":
    OPTIMISE, CXX, LINK = ["/O2"], ["/std:c++17", "/EHsc"], []
else:
    OPTIMISE, CXX, LINK = ["-O3", "-g0"], ["-std=c++17", "-fvisibility=hidden"], ["-pthread"]

# A list for -fsanitize, such as "address,undefined". Python's own flags would hide some findings.
if sanitizers := os.environ.get("TREEBUILD_SANITIZE"):
    LINK += [f"-fsanitize={sanitizers}"]
    OPTIMISE = ["-O1", "-g", "-UNDEBUG", "-fno-wrapv", "-fno-sanitize-recover=all", *LINK]
    CXX += ["-D_GLIBCXX_ASSERTIONS"]

search = Extension(
    "treebuild.search._core",
    ["treebuild/search/_core.pyx", *sorted(glob("csrc/*.cpp"))],
    depends=sorted(glob("csrc/*.hpp")),
    include_dirs=["csrc"],
    language="c++",
    extra_compile_args=OPTIMISE + CXX,
    extra_link_args=LINK,
)
checker = Extension(
    "treebuild.proof._parts",
    ["treebuild/proof/_parts.pyx"],
    extra_compile_args=OPTIMISE,
    extra_link_args=LINK,
)

setup(ext_modules=cythonize([search, checker], build_dir="build/cython", language_level=3))
