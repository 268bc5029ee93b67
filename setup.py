"""Builds every .pyx file.

HASHLIFE_SANITIZERS, such as "address,undefined" or "thread", adds those and restores bounds checks.
HASHLIFE_UNOPTIMISED=1 compiles several times as fast, for trying the packaging.
"""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = "HASHLIFE_SANITIZERS" in os.environ
SANITIZERS = (
    [f"-fsanitize={os.environ.get('HASHLIFE_SANITIZERS')}", "-fno-sanitize-recover=all"] if CHECKED else []
)
LEVEL = "-O0" if os.environ.get("HASHLIFE_UNOPTIMISED") == "1" else "-O3"
OPTIMISE = ["-O1", "-g"] if CHECKED else [LEVEL, "-g0"]
THREADS = [] if sys.platform == "win32" else ["-pthread"]
ENGINE = Path("hashlife/_engine")


def extension(source: Path) -> Extension:
    parts = source.with_suffix("").parts
    return Extension(
        ".".join(parts if parts[0] == "hashlife" else ("hashlife", *parts)),
        [source.as_posix()],
        include_dirs=[ENGINE.as_posix()],
        depends=[header.as_posix() for header in ENGINE.glob("*.h")],
        extra_compile_args=[] if sys.platform == "win32" else OPTIMISE + SANITIZERS + THREADS,
        extra_link_args=SANITIZERS + THREADS,
    )


sources = sorted(source for folder in ("hashlife", "analysis") for source in Path(folder).rglob("*.pyx"))
setup(
    ext_modules=cythonize(
        [extension(source) for source in sources],
        build_dir="build/checked" if CHECKED else "build/cython",
        # Other systems would start each worker by running this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        cache=os.environ.get("CYTHON_CACHE_DIR"),
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
