"""Builds the core: once for any CPU and, on x86-64, again for AVX2 and for AVX-512.

DROP7_BUILD=portable,avx2 builds only those backends. DROP7_CHECKED=1 turns Cython's checks on.
"""

import os
import shlex
import subprocess
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A flag that is added here must be asked of the CPU too, by cpu_lanes in src/rules/intrinsics.h.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
BACKENDS = {
    "portable": ("_core", []),
    "avx2": ("_core_avx2", AVX2),
    "avx512": ("_core_avx512", [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq"]),
}


def is_gcc_12() -> bool:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    try:
        macros = subprocess.run([*compiler, "-dM", "-E", "-"], input=b"", capture_output=True)
    except OSError:  # the build itself will say so, and an sdist needs no compiler
        return False
    return b"#define __GNUC__ 12\n" in macros.stdout


gcc_or_clang = os.name == "posix"
only_x86 = sysconfig.get_platform().endswith("x86_64")  # the target, if it is not this machine
buildable = BACKENDS if gcc_or_clang and only_x86 else ["portable"]
wanted = os.environ.get("DROP7_BUILD", ",".join(BACKENDS)).split(",")
checked = os.environ.get("DROP7_CHECKED") == "1"
tuning = ["-O3", "-g0", "-fno-math-errno"] if gcc_or_clang and not checked else []
if gcc_or_clang and only_x86 and is_gcc_12():
    tuning.append("-fno-peephole2")  # with that pass, it may get src/learned/floor.pxd wrong

extensions = cythonize(
    [
        Extension(
            f"drop7.{module}",
            [f"src/{module}.pyx"],
            include_dirs=["src"],
            depends=[*map(str, Path("src").rglob("*.h")), "drop7/include/drop7.h"],
            extra_compile_args=[*tuning, *flags],
        )
        for backend, (module, flags) in BACKENDS.items()
        if backend == "portable" or (backend in buildable and backend in wanted)
    ],
    include_path=["src"],
    build_dir="build/checked" if checked else "build/cython",
    compiler_directives={
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": checked,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "freethreading_compatible": True,
    },
)
for extension in extensions:
    # An old compiler may not know the newer CPUs. Set here, since cythonize drops the option.
    extension.optional = extension.name != "drop7._core"

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
