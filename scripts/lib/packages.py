"""What the Python and JavaScript packages have in common: which of the library's names they show, and in what form."""
from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .api import Api, Constants, Function, Role, Struct, Variable

T = TypeVar("T")

# Writing a rig or a part stays in C: its state is flat bytes, which the camera copies. math.h is its toolbox, but for
# what it takes to make a keyframe.
FOR_RIG_AUTHORS = "rig.h"
MATHS = {"roam_looking", "roam_slerp"}

# A package's own code fills these in.
INTERNAL = {"roam_problem", "roam_allocator", "roam_mesh_data", "roam_replay_host", "ROAM_VIEW_TEXT_SIZE"}

VECTORS = {"roam_vec2", "roam_vec3", "roam_quat"}

# Parameters that may be left out. The others may not even if NULL is allowed, as that would take something away:
# `cam.bounds()` looks like a question.
DEFAULTS = {"rig": "LIVE", "clip": "CLIP_OPENGL", "devices": "DEVICE_ALL", "queries": "0", "reach": "0",
            "options": '""', "roam_switch.rig": None, "roam_zone.rig": None, "roam_impulse.seconds": None,
            "roam_world_up.up": None, "roam_fit.box": "NULL", "roam_world_moving.nearest": "NULL",
            "roam_stand.heading": "0", "roam_path_intrinsics.width": "0", "roam_path_intrinsics.height": "0",
            "roam_path_read_colmap.cameras": "NULL",
            **dict.fromkeys(["up", "frame", "origin", "stereo", "velocity", "style", "stand"], "NULL")}


def class_name(c_name: str) -> str:
    return c_name.removeprefix("roam_").title().replace("_", "")


def is_shown(function: Function) -> bool:
    """Rigs and parts go by their names, so the calls that give their types are only for the tables."""
    if function.header == "math.h":
        return function.name in MATHS
    return function.header != FOR_RIG_AUTHORS and function.result.base != "roam_rig_type"


def enums(api: Api) -> Iterator[Constants]:
    return (one for one in api.enums if one.header != FOR_RIG_AUTHORS and one.members[0].name not in INTERNAL)


def value_structs(api: Api) -> list[Struct]:
    return [one for one in api.structs.values() if one.header != FOR_RIG_AUTHORS and one.name not in INTERNAL]


def given_structs(api: Api) -> set[str]:
    """Those that a user can pass to a call or return from a callback, and those within them."""
    def with_inner(name: str) -> Iterator[str]:
        if name in api.structs and name not in INTERNAL:
            yield name
            yield from (inner for field in api.structs[name].fields for inner in with_inner(field.type.base))

    passed = [one for function in filter(is_shown, api.functions.values()) for one in function.parameters
              if one.role not in (Role.OUT, Role.BUFFER, Role.HANDLE)]
    answers = [one for callback in api.callbacks.values() for one in callback.parameters if one.role is Role.OUT]
    return {name for one in passed + answers for name in with_inner(one.type.base)}


def counter_of(struct: Struct, field: Variable) -> str | None:
    """`stop_count`, for `stops`."""
    name = f"{field.name.removesuffix('s')}_count"
    is_counted = field.type.pointers and struct.name not in INTERNAL
    return name if is_counted and any(other.name == name for other in struct.fields) else None


def shown_fields(struct: Struct) -> list[Variable]:
    hidden = {"size", "user", "offset", *(counter_of(struct, field) for field in struct.fields)}
    return [field for field in struct.fields if field.name not in hidden]


def default_of(function: Function, parameter: Variable) -> str | None:
    is_timed = parameter.name == "seconds" and function.owner != "roam_path"
    default = DEFAULTS.get(f"{function.name}.{parameter.name}", "0" if is_timed else DEFAULTS.get(parameter.name))
    return None if default == "NULL" and not parameter.optional else default


def defaults_last(parameters: Iterable[tuple[T, str | None]]) -> list[tuple[T, str | None]]:
    """Each comes with its default. The rig goes last of all."""
    return sorted(parameters, key=lambda one: (one[1] is not None, one[1] == "LIVE"))


def may_give_nothing(function: Function) -> bool:
    if function.result.pointers:
        return bool(re.search("(?<!never )NULL", function.comment))
    return function.result.base == "bool" and any(one.role is Role.OUT for one in function.parameters)


def has_own_result(function: Function) -> bool:
    """Whether a number that comes with outputs says more than that the call worked."""
    return function.result.base != "bool" and bool(re.search("^The ROAM_|Returns", function.comment))


def prose(api: Api, comment: str, null: str, spell: Callable[[str], str] = str) -> str:
    """A comment of C's with a package's names, and without what it says of buffers and of pointers to answers."""
    def renamed(word: re.Match[str]) -> str:
        if word[0] in api.functions:
            return f"`{spell(api.functions[word[0]].short_name)}`"
        return class_name(word[0]) if word[0] in (*api.structs, *api.handles, *api.callbacks) else word[0]

    text = re.sub(r" (Like snprintf|ROAM_VIEW_TEXT_SIZE is|`problem` may|`(help|end)` may)[^.]*\.", "", comment)
    text = re.sub(r"Writes as many (\w+) as fit, and returns how many there are", r"The \1", text)
    text = re.sub(r"Returns false(, and leaves `\w+` alone,)?", "Returns NULL", text)
    text = text.replace("Returns whether it found anything", "Returns what it found, or NULL")
    return re.sub(r"\broam_\w+", renamed, text).replace("ROAM_", "").replace("NULL", null)
