"""Asks the built shared library what it offers, through calls and structs that a release has fixed.

An owner is a rig's name, "RIG/PRESET" or "RIG+PART".
"""
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import (CDLL, POINTER, Structure, byref, c_bool, c_char, c_char_p, c_double, c_int32, c_size_t, c_uint32,
                    c_void_p)
from itertools import count, takewhile

from .program import BUILD

OPTION_NUMBER = 0


class Option(Structure):
    _fields_ = [("name", c_char_p), ("kind", c_int32), ("offset", c_size_t), ("unit", c_char_p), ("initial", c_double),
                ("least", c_double), ("most", c_double), ("choices", c_char_p), ("help", c_char_p)]


class Binding(Structure):
    _fields_ = [("control", c_char * 96), ("device", c_uint32), ("action", c_char_p), ("help", c_char_p),
                ("scale", c_double)]


class RigType(Structure):
    _fields_ = [("size", c_size_t), ("name", c_char_p)]


LIBRARY = CDLL(str(BUILD / "libroam.so"))
LIBRARY.roam_create.restype = c_void_p
LIBRARY.roam_builtin.restype = LIBRARY.roam_builtin_part.restype = POINTER(RigType)
LIBRARY.roam_option_at.restype = POINTER(Option)
LIBRARY.roam_action_at.restype = c_char_p
LIBRARY.roam_binding_at.restype = c_bool

RIGS = {found.contents.name.decode(): found for found in takewhile(bool, map(LIBRARY.roam_builtin, count()))}
PARTS = {found.contents.name.decode(): found for found in takewhile(bool, map(LIBRARY.roam_builtin_part, count()))}


@contextmanager
def camera_with(owner: str) -> Iterator[c_void_p]:
    """It has no rig if a name is unknown, or the rig refuses the part."""
    with_preset, _, part = owner.partition("+")
    rig, _, preset = with_preset.partition("/")
    cam, empty = c_void_p(LIBRARY.roam_create(None)), c_void_p(LIBRARY.roam_create(None))
    LIBRARY.roam_add(cam, RIGS.get(rig), f"preset={preset or 'default'}".encode())
    yield empty if part and LIBRARY.roam_attach(cam, 1, PARTS.get(part), None) < 0 else cam
    LIBRARY.roam_destroy(cam)
    LIBRARY.roam_destroy(empty)


def options(owner: str) -> Iterator[str]:
    """Each as "NAME LEAST MOST UNIT", or "NAME CHOICE|CHOICE"."""
    with camera_with(owner) as cam:
        for found in takewhile(bool, (LIBRARY.roam_option_at(cam, 1, index) for index in count())):
            row = found.contents
            span = f"{row.least:.15g} {row.most:.15g} {row.unit.decode()}".strip()
            yield f"{row.name.decode()} {span if row.kind == OPTION_NUMBER else (row.choices or b'0|1').decode()}"


def actions(owner: str) -> Iterator[str]:
    with camera_with(owner) as cam:
        for name in takewhile(bool, (LIBRARY.roam_action_at(cam, 1, index, None) for index in count())):
            yield name.decode()


def bindings(owner: str) -> Iterator[str]:
    """Each as "CONTROL=ACTION"."""
    row = Binding()
    with camera_with(owner) as cam:
        for _ in takewhile(bool, (LIBRARY.roam_binding_at(cam, 1, index, byref(row)) for index in count())):
            yield f"{row.control.decode()}={row.action.decode()}"


def can_bind(owner: str, binding: str) -> bool:
    with camera_with(owner) as cam:
        status: int = LIBRARY.roam_bind(cam, 1, binding.encode())
    return status >= 0
