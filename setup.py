"""Builds every .pyx file.

HASHLIFE_CHECKED=1 restores bounds checks and adds the sanitizers. HASHLIFE_UNOPTIMISED=1 compiles several
times as fast, for trying the packaging.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("HASHLIFE_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
LEVEL = "-O0" if os.environ.get("HASHLIFE_UNOPTIMISED") == "1" else "-O3"
OPTIMISE = ["-O1", "-g"] if CHECKED else [LEVEL, "-g0"]
ENGINE = Path("hashlife/_engine")


def extension(source: Path) -> Extension:
    parts = source.with_suffix("").parts
    return Extension(
        ".".join(parts if parts[0] == "hashlife" else ("hashlife", *parts)),
        [source.as_posix()],
        include_dirs=[ENGINE.as_posix()],
        depends=[header.as_posix() for header in ENGINE.glob("*.h")],
        extra_compile_args=[] if sys.platform == "win32" else OPTIMISE + SANITIZERS,
        extra_link_args=SANITIZERS,
    )


sources = sorted(source for folder in ("hashlife", "analysis") for source in Path(folder).rglob("*.pyx"))
setup(
    ext_modules=cythonize(
        [extension(source) for source in sources],
        build_dir="build/checked" if CHECKED else "build/cython",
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
