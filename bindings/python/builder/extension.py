"""The step of a setuptools build that makes roam._native, and then the generated modules beside it."""
from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from glob import glob
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from cffi import FFI
from lib import api
from setuptools import Extension
from setuptools.command.build_ext import build_ext

from . import calls, options, values

API = api.read()
HERE = "bindings/python"
NATIVE = Extension("roam._native", [], include_dirs=["include", "src", HERE], libraries=["m"] * (os.name == "posix"))

# As in cmake/flags.cmake: a trace must replay alike everywhere, whatever flags Python was built with.
FLAGS = ["-std=c11", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", "-fvisibility=hidden", "-g0"]
MSVC_FLAGS = ["/std:c11", "/fp:precise"]


def write_wrappers(file: Path) -> None:
    batches = Path(HERE, "batches.h").read_text(encoding="utf-8").splitlines()
    own = [line for line in batches if not line.startswith("#")]
    ffi = FFI()
    ffi.cdef("\n".join([*API.declarations, "roam_head roam_default_head(void);", *own]))
    includes = "".join(f"#include <roam/{header}>\n" for header in api.headers())
    ffi.set_source(NATIVE.name, includes + '#include "batches.h"\n')
    file.parent.mkdir(parents=True, exist_ok=True)
    ffi.emit_c_code(str(file))


def load(file: Path) -> Any:
    spec = spec_from_file_location(NATIVE.name, file)
    assert spec
    return module_from_spec(spec)


class Build(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else FLAGS

        def compiled(source: str) -> Any:
            return self.compiler.compile([source], self.build_temp, [], extension.include_dirs, extra_postargs=flags)[0]

        first, *others = [*sorted(glob("src/**/*.c", recursive=True)), f"{HERE}/batches.c"]
        with ThreadPoolExecutor(os.cpu_count()) as pool:  # the first call sets the compiler up, so it goes alone
            extension.extra_objects = [compiled(first), *pool.map(compiled, others)]
        wrappers = Path(self.build_temp, "_native.c")
        write_wrappers(wrappers)
        extension.sources, extension.depends = [str(wrappers)], extension.extra_objects
        super().build_extension(extension)

    def run(self) -> None:
        super().run()
        native = Path(self.get_ext_fullpath(NATIVE.name))
        modules = {"_values": values.module(API), "_calls": calls.module(API),
                   "_options": options.module(API, load(native))}
        for name, text in modules.items():
            notice = "# Generated from roam's headers and tables by bindings/python/builder/.\n"
            native.with_name(f"{name}.py").write_text(notice + text, encoding="utf-8")

    def get_source_files(self) -> list[str]:
        """What a source distribution needs."""
        patterns = ["include/roam/*.h", "src/**/*.[ch]", f"{HERE}/batches.[ch]", f"{HERE}/builder/*.py",
                    "scripts/lib/__init__.py", "scripts/lib/api.py", "scripts/lib/packages.py"]
        return [file for pattern in patterns for file in glob(pattern, recursive=True)]
