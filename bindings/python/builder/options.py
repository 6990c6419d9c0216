"""Writes roam/_options.py: the names of the rigs and the parts, and their options, as the compiled library has them."""
from __future__ import annotations

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from lib.api import Api

HEAD = '''"""roam's rigs and parts, and their options."""
from typing import Literal, TypedDict
'''


def options_of(lib: Any, ffi: Any, kind: Any, every_type: list[Any]) -> list[Any]:
    """A part's come with those of the first rig that takes it."""
    for base in (None, *every_type):
        cam = ffi.gc(lib.roam_create(ffi.NULL), lib.roam_destroy)
        if lib.roam_add(cam, base or kind, ffi.NULL) > 0 and (not base or lib.roam_attach(cam, 1, kind, ffi.NULL) >= 0):
            rows = takewhile(bool, (lib.roam_option_at(cam, 1, index) for index in count()))
            return [(ffi.string(row.name).decode(), list(values_of(lib, ffi, row))) for row in rows]
    raise ValueError(f"no rig takes {ffi.string(kind.name).decode()}")


def values_of(lib: Any, ffi: Any, row: Any) -> Iterator[str]:
    if row.kind == lib.ROAM_OPTION_CHOICE:
        yield from map(repr, ffi.string(row.choices).decode().split("|"))
    else:
        yield "float" if row.kind == lib.ROAM_OPTION_NUMBER else "bool"


def annotation(values: list[str]) -> str:
    """One name has one meaning, but the choices of `preset` differ from rig to rig."""
    return f"Literal[{', '.join(values)}]" if values[0].startswith("'") else values[0]


def module(api: Api, native: Any) -> str:
    lib, ffi = native.lib, native.ffi
    getters = [one.name for one in api.functions.values() if one.result.base == "roam_rig_type" and not one.parameters]
    types = [getattr(lib, getter)() for getter in getters]
    names = [ffi.string(kind.name).decode() for kind in types]
    taken: dict[str, list[str]] = {}
    for kind in types:
        for name, values in options_of(lib, ffi, kind, types):
            taken[name] = list(dict.fromkeys([*taken.get(name, []), *values]))
    rows = "".join(f'    "{name}": {annotation(values)},\n' for name, values in sorted(taken.items()))
    parts = [ffi.string(kind.name).decode() for kind in takewhile(bool, map(lib.roam_builtin_part, count()))]
    return "\n".join([HEAD, f"RigName = Literal{[name for name in names if name not in parts]!r}",
                      f"PartName = Literal{parts!r}", f"GETTERS = {dict(zip(names, getters))!r}",
                      f'Options = TypedDict("Options", {{\n{rows}}}, total=False)\n'])
