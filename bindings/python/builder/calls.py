"""Writes roam/_calls.py: a method or a function for each call in the headers. One that fits no rule is an error."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lib.api import NUMBERS, Api, Function, Role, Type, Variable
from lib.packages import class_name, default_of, defaults_last, has_own_result, is_shown, may_give_nothing

from .names import array_type, docstring, given_type, number_type, plain_name

HEAD = '''"""roam's calls."""
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Optional

from . import _callbacks as callbacks
from . import _convert as convert
from . import _handle as handle
from . import _values as values
from ._native import ffi, lib
from ._values import *  # noqa: F403

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._mesh import Mesh
    from ._options import Options, PartName, RigName
    from ._path import Path
'''

# What the package's own modules call. A test sees that they do.
BY_HAND = {"roam_create", "roam_destroy", "roam_error", "roam_replay", "roam_world_from_engine",
           "roam_mesh_create", "roam_mesh_destroy", "roam_mesh_cast", "roam_mesh_nearest", "roam_mesh_pick",
           "roam_path_create", "roam_path_destroy", "roam_path_error", "roam_path_keys", "roam_path_sample",
           "roam_path_write", "roam_planner_create", "roam_planner_destroy"}


@dataclass
class Call:
    """The pieces of one function's source."""
    parameters: list[tuple[str, str | None]] = field(default_factory=list)  # each with its default
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    outputs: list[tuple[str, str]] = field(default_factory=list)            # a type, and the code that reads it
    held: list[str] = field(default_factory=list)                           # objects that it reads, and does not keep
    lends: bool = False


def no_rule(function: Function, what: str) -> ValueError:
    return ValueError(f"bindings/python/builder/calls.py has no rule for {what} of {function.name}: "
                      "add one, or write the call by hand and list it in BY_HAND")


def may_borrow(function: Function) -> bool:
    """A camera keeps what it is given, often without saying so each time."""
    return function.owner == "roam_camera" or says_lent(function)


def says_lent(function: Function) -> bool:
    return bool(re.search(r"\b([Ll]ent|borrow)", function.comment))


def converter(verb: str, kind: Type) -> str:
    return f"values.{verb}_{kind.base.removeprefix('roam_')}"


def given(api: Api, function: Function, parameter: Variable) -> tuple[str, str]:
    """The type of a parameter that the caller gives, and the code that makes C's of it."""
    name, kind, role = plain_name(parameter.name), parameter.type, parameter.role
    is_struct = kind.base in api.structs and not kind.length
    if role is Role.VALUE:
        return given_type(api, kind), f"{converter('write', kind)}({name}, keep)" if is_struct else name
    if role is Role.TEXT:
        return ("convert.FileName", f"convert.file_name({name})") if name == "file_name" else (
            "str", f"convert.text({name})")
    if role is Role.HANDLE and kind.base == "roam_rig_type":
        return "PartName" if name == "part" else "RigName", f"handle.rig_type({name})"
    if role is Role.HANDLE and may_borrow(function):
        return class_name(kind.base), f'handle.lent({name}, "{kind.base}", keep)'
    if role is Role.HANDLE and not parameter.optional:
        return class_name(kind.base), f'handle.checked({name}, "{kind.base}")._pointer'
    if role is Role.CALLBACK:
        short = kind.base.removeprefix("roam_")
        return f"callbacks.{class_name(kind.base)}", f"callbacks.{short}(self._guard, {name}, keep)"
    if role in (Role.IN, Role.IN_OUT) and is_struct:
        source = "style or self.style" if (function.owner, name) == ("roam_path", "style") else name
        return given_type(api, kind), f'convert.kept("{kind.base} *", {converter("write", kind)}, {source}, keep)'
    if role is Role.IN and kind.base == "double" and kind.length:
        return "convert.ArrayLike", f'convert.array({name}, "{name}", {kind.length})'
    if role is Role.SPAN and is_struct:
        code = f'convert.items("{kind.base}[]", {converter("write", kind)}, {name}, keep)'
        return f"Iterable[{given_type(api, kind)}]", code
    if role is Role.SPAN and kind.base in ("char", "void"):
        return "convert.Content", f"convert.content({name})"
    if role is Role.SPAN and (kind.base, name) == ("double", "points"):
        return "convert.ArrayLike", "convert.points(points)"
    raise no_rule(function, f"`{name}`")


def take(api: Api, function: Function, parameter: Variable, call: Call) -> None:
    name, role = plain_name(parameter.name), parameter.role
    annotation, code = given(api, function, parameter)
    if name == "options":
        code = "convert.options(options, settings)"
    elif parameter.optional:
        annotation = f"Optional[{annotation}]"
        nothing = "(ffi.NULL, 0)" if role is Role.SPAN else "ffi.NULL"
        code = code if "self.style" in code else f"{nothing} if {name} is None else {code}"
    call.parameters.append((f"{name}: {annotation}", default_of(function, parameter)))
    if code != name:
        call.before.append(f"c_{name} = {code}")
    call.arguments.append("*" * (role is Role.SPAN) + "c_" * (code != name) + name)
    call.held += [name] * code.startswith("handle.checked")
    call.lends |= "keep" in code and (says_lent(function) or role is Role.CALLBACK or
                                      may_borrow(function) and role in (Role.HANDLE, Role.SPAN))
    if role is Role.IN_OUT:
        call.outputs.append((class_name(parameter.type.base), f"{converter('read', parameter.type)}(c_{name})"))


def make_room(api: Api, function: Function, parameter: Variable, call: Call) -> None:
    name, kind = f"c_{parameter.name}", parameter.type
    if kind.base in api.structs and kind.length:
        call.outputs.append((f"tuple[{class_name(kind.base)}, ...]", f"tuple(map({converter('read', kind)}, {name}))"))
    elif kind.base in api.structs:
        call.outputs.append((class_name(kind.base), f"{converter('read', kind)}({name})"))
    elif kind.base in NUMBERS:
        call.outputs.append((array_type(kind), f"convert.read_array({name})") if kind.length else
                            (number_type(kind), f"{number_type(kind)}({name}[0])"))
    elif kind.base == "char" and kind.pointers == 2:
        call.outputs.append(("str", f"convert.read_text({name}[0])"))
    else:
        raise no_rule(function, f"`{parameter.name}`")
    call.before.append(f'{name} = ffi.new("{kind.base} {f"[{kind.length}]" if kind.length else "*" * kind.pointers}")')
    call.arguments.append(name)


def pieces(api: Api, function: Function) -> Call:
    call = Call(arguments=["self._pointer"] * bool(function.owner))
    for parameter in function.parameters[len(call.arguments):]:
        if parameter.role is Role.OUT:
            make_room(api, function, parameter, call)
        elif parameter.role is Role.PROBLEM:
            call.before.append('problem = ffi.new("roam_problem *")')
            call.arguments.append("problem")
        elif parameter.role is Role.BUFFER:
            call.arguments.append("*room")
        elif parameter.role in (Role.USER, Role.ALLOCATOR):
            if parameter.name not in ("user", "allocator"):
                raise no_rule(function, f"`{parameter.name}`")
            call.arguments.append("ffi.NULL")
        elif parameter.role is not Role.COUNT:
            take(api, function, parameter, call)
    return call


def outcome(api: Api, function: Function, call: Call) -> tuple[str, str]:
    """The type of what is returned, and the code that makes it of `result` and the outputs."""
    kind, outputs = function.result, call.outputs
    if kind.base == "char" and kind.pointers == 1:
        outputs = [("str", "convert.read_text(result)"), *outputs]
    elif kind.base in api.structs:
        outputs = [(class_name(kind.base), f"{converter('read', kind)}(result)"), *outputs]
    elif kind.pointers or kind.base not in (*NUMBERS, "void"):
        raise no_rule(function, "the result")
    elif kind.base != "void" and (not outputs or has_own_result(function)):
        outputs = [(number_type(kind), "result"), *outputs]
    types, codes = zip(*outputs or [("None", "None")])
    annotation, code = ", ".join(types), ", ".join(codes)
    if len(types) > 1:
        annotation, code = f"tuple[{annotation}]", f"({code})"
    if may_give_nothing(function):
        return f"Optional[{annotation}]", f"{code} if result else None"
    return annotation, code


def invocation(api: Api, function: Function, call: Call) -> str:
    code = f"lib.{function.name}({', '.join(call.arguments)})"
    if "problem" in call.arguments:
        return f"handle.check_problem({code}, problem)"
    if function.result == Type("int32_t"):
        if not function.owner and "c_file_name" not in call.arguments:
            raise no_rule(function, "a failure")
        return f"self._check({code})" if function.owner else f"handle.check_format({code}, file_name)"
    has_status = function.result.base in api.structs and api.structs[function.result.base].fields[0].name == "status"
    return f"self._check_status({code})" if has_status else code


def body(api: Api, function: Function, call: Call) -> tuple[str, list[str]]:
    code = invocation(api, function, call)
    if buffer := next((one for one in function.parameters if one.role is Role.BUFFER), None):
        kind = buffer.type
        if kind.base in api.structs:
            items = f'convert.filled_items("{kind.base}[]", lambda *room: {code})'
            return f"list[{class_name(kind.base)}]", [f"return list(map({converter('read', kind)}, {items}))"]
        if kind.base not in ("char", "void"):
            raise no_rule(function, f"`{buffer.name}`")
        is_text = kind.base == "char"
        return "str" if is_text else "bytes", [f"return convert.filled(lambda *room: {code}){'.decode()' * is_text}"]
    annotation, returned = outcome(api, function, call)
    is_number = function.result.base in NUMBERS
    lines = [f"result{f': {number_type(function.result)}' * is_number} = {code}" if "result" in returned else code]
    if call.lends:
        if not function.owner:
            raise no_rule(function, "what is lent")
        place = [plain_name(one.name) for one in function.parameters if one.type == Type("int32_t")]
        lines = ["rig = rig or lib.roam_live_rig(self._pointer)"] * ("rig" in place) + [
            f"with self._guard.lending(keep, {', '.join([repr(function.name), *place])}):", f"    {lines[0]}"]
    return annotation, lines + [f"return {returned}"] * (annotation != "None")


def definition(api: Api, function: Function) -> Iterator[str]:
    call = pieces(api, function)
    annotation, lines = body(api, function, call)
    parameters = ["self"] * bool(function.owner) + [
        f"{text} = {default.replace('NULL', 'None')}" if default else text
        for text, default in defaults_last(call.parameters)]
    parameters += ["**settings: Unpack[Options]"] * any(one.name == "options" for one in function.parameters)
    yield f"def {function.short_name}({', '.join(parameters)}) -> {annotation}:"
    yield from docstring(api, function.comment, 4)
    before = ["keep: list[Any] = []"] * any("keep" in line for line in call.before + lines) + call.before
    if function.owner:
        guard = f"handle.holding(self, {', '.join(call.held)})" if call.held else "self._guard"
        guard += ".reading" * function.parameters[0].type.const
        lines = [f"with {guard}:", *(f"    {line}" for line in lines)]
    yield from (f"    {line}" for line in before + lines)


def module(api: Api) -> str:
    functions = [one for one in api.functions.values() if is_shown(one) and one.name not in BY_HAND]
    lines = [HEAD]
    for owner in api.handles:
        lines += [f"\nclass {class_name(owner)}Calls(handle.Handle):", f'    _kind = "{owner}"']
        lines += ["    style: PathStyle"] * (owner == "roam_path")
        for function in (one for one in functions if one.owner == owner):
            lines += ["", *(f"    {line}" for line in definition(api, function))]
        lines.append("")
    free = [one for one in functions if not one.owner]
    for function in free:
        lines += ["", *definition(api, function), ""]
    return "\n".join([*lines, f"\n__all__ = {[one.short_name for one in free]!r}\n"])
