"""Nothing in the headers or the option tables is forgotten."""
from __future__ import annotations

import itertools
import re
import shutil
import sys
from pathlib import Path
from typing import Any, get_args

import pytest
from conftest import ROOT, Native

import roam
from roam._native import lib

sys.path += [str(ROOT / "scripts"), str(ROOT / "bindings" / "python")]
from builder import calls  # noqa: E402
from lib import api  # noqa: E402

BATCHES = "bindings/python/batches.c"
SOURCE = "".join(file.read_text() for file in [*Path(roam.__file__).parent.glob("*.py"), ROOT / BATCHES])


def test_every_call_is_bound() -> None:
    """This reads the headers in a way of its own, in case the builder's misses something."""
    texts = {file.name: file.read_text() for file in ROOT.glob("include/roam/*.h")}
    declared = {name for text in texts.values() for name in re.findall(r"^ROAM_API [^(]*?(\w+)\(", text, re.MULTILINE)}
    for_rig_authors = declared & set(re.findall(r"roam_(?:step|base|state)_\w+", texts["rig.h"]))
    for_rig_authors |= declared & set(re.findall(r"(\w+)\(", texts["math.h"])) - {"roam_looking", "roam_slerp"}
    by_name = {"roam_builtin", "roam_builtin_named", "roam_builtin_part"}
    assert declared - set(re.findall(r"\broam_\w+", SOURCE)) == for_rig_authors | by_name


def test_every_constant_has_the_compilers_value() -> None:
    rig_header = (ROOT / "include/roam/rig.h").read_text()
    names = [name for name in dir(lib) if name.startswith("ROAM_") and name != "ROAM_VIEW_TEXT_SIZE"]
    assert len(names) > 150
    for name in names:
        if not re.search(rf"^(    |enum {{.* ){name}\b", rig_header, re.MULTILINE):
            assert getattr(roam, name.removeprefix("ROAM_")) == getattr(lib, name)


def test_every_rig_part_and_option_is_typed(native: Native) -> None:
    def rows(*words: str) -> list[list[str]]:
        return [line.split("\t") for line in native("options", "--tsv", *words).splitlines()]

    names = [row[1] for row in rows() if row[0] in ("type", "part")]
    assert len(names) > 20 and set(names) <= {*get_args(roam.RigName), *get_args(roam.PartName)}
    for row in itertools.chain(*(rows(name, "--all") for name in names)):
        if row[0] in ("rig", "common", "camera"):
            assert row[1] in roam.Options.__annotations__


def test_the_version_is_the_librarys(native: Native) -> None:
    assert native("--version") == f"roam {roam.__version__}\n"


def with_declaration(folder: Path, declaration: str) -> Any:
    shutil.copytree(api.INCLUDE, folder / "roam")
    (folder / "roam" / "new.h").write_text(f'#include "roam.h"\n\n{declaration}\n')
    return api.read(folder / "roam")


def test_a_new_plain_call_needs_no_line(tmp_path: Path) -> None:
    new = "/* `at` may be NULL. */\nROAM_API int32_t roam_peek(roam_camera *cam, const roam_vec3 *at, roam_box *seen);"
    assert "def peek(self, at: Optional[Vec3Like]) -> Box:" in calls.module(with_declaration(tmp_path, new))


def test_a_call_that_fits_no_rule_stops_the_build(tmp_path: Path) -> None:
    new = "ROAM_API void roam_weigh(roam_camera *cam, const double *weights, size_t count);"
    with pytest.raises(ValueError, match="no rule for `weights` of roam_weigh"):
        calls.module(with_declaration(tmp_path, new))
