"""Writes roam/_values.py: the constants, and for each plain struct a named tuple, with functions to and from C."""
from __future__ import annotations

from collections.abc import Iterator

from lib.api import NUMBERS, Api, Struct, Type, Variable
from lib.packages import VECTORS, class_name, counter_of, enums, given_structs, shown_fields, value_structs

from .names import array_type, docstring, given_type, may_be_sequence, number_type, plain_name

HEAD = '''"""roam's constants and plain values."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, NamedTuple, Optional, Union

from . import _convert as convert
from ._native import ffi

if TYPE_CHECKING:
    from ._path import Path
'''


def form_of(api: Api, struct: Struct, field: Variable) -> tuple[str, str, str, str | None]:
    """A field's type, its default, the code that reads it from `c` and, if a caller can give one, that writes it."""
    kind, there, here = field.type, f"getattr(c, {field.name!r})", plain_name(field.name)
    there = there if here != field.name else f"c.{field.name}"
    name, short = class_name(kind.base), kind.base.removeprefix("roam_")
    if kind.base == "char":
        return "str", '""', f"convert.read_text({there})", None if kind.length else f"convert.kept_text({here}, keep)"
    if kind.base in NUMBERS and kind.length:
        return array_type(kind), "convert.NO_ARRAY", f"convert.read_array({there})", None
    if kind.base in NUMBERS and not kind.pointers:
        default = "1" if (struct.name, field.name) == ("roam_quat", "w") else "False" if kind.base == "bool" else "0"
        return number_type(kind), default, there, here
    if kind.base == "roam_path":
        return "Optional[Path]", "None", f"convert.read_path({there})", None
    if kind.base not in api.structs or kind.length:
        raise ValueError(f"bindings/python/builder/values.py has no rule for {struct.name}.{field.name}")
    if count := counter_of(struct, field):
        return f"tuple[{name}, ...]", "()", f"tuple(read_{short}({there}[i]) for i in range(c.{count}))", None
    if kind.pointers:
        return (f"Optional[{name}]", "None", f"read_{short}({there}) if {there} else None",
                f'ffi.NULL if {here} is None else convert.kept("{kind.base} *", write_{short}, {here}, keep)')
    return name, f"{name}()", f"read_{short}({there})", f"write_{short}({here}, keep)"


def writer(api: Api, struct: Struct, fields: list[Variable], writes: list[str | None]) -> Iterator[str]:
    name, names = class_name(struct.name), ", ".join(plain_name(field.name) for field in fields)
    if struct.name in VECTORS:
        yield f"\n\n{name}Like = convert.Numbers"
    elif may_be_sequence(struct):
        types = ", ".join(given_type(api, field.type) for field in fields)
        yield f"\n\n{name}Like = Union[{name}, tuple[{types}]]"
    given = given_type(api, Type(struct.name))
    yield f"\n\ndef write_{struct.name.removeprefix('roam_')}(value: {given}, keep: list[Any]) -> Any:"
    yield f'    {names} = convert.fields(value, "{name}", {len(fields)})'
    size = [f'ffi.sizeof("{struct.name}")'] * (struct.fields[0].name == "size")
    yield f"    return {', '.join([*size, *filter(None, writes)])}"


def definition(api: Api, struct: Struct) -> Iterator[str]:
    name, fields = class_name(struct.name), shown_fields(struct)
    forms = [form_of(api, struct, field) for field in fields]
    yield f"\n\nclass {name}(NamedTuple):"
    yield from docstring(api, struct.comment, 4)
    for field, (annotation, default, _, _) in zip(fields, forms):
        yield f"    {plain_name(field.name)}: {annotation} = {default}"
        yield from docstring(api, field.comment, 4)
    yield f"\n\ndef read_{struct.name.removeprefix('roam_')}(c: Any) -> {name}:"
    yield f"    return {name}({', '.join(form[2] for form in forms)})"
    if struct.name in given_structs(api):
        if not all(form[3] for form in forms):
            raise ValueError(f"bindings/python/builder/values.py has no rule to write a {struct.name}")
        yield from writer(api, struct, fields, [form[3] for form in forms])


def module(api: Api) -> str:
    constants = [one for enum in enums(api) for one in enum.members]
    names = [one.name.removeprefix("ROAM_") for one in constants]
    lines = [HEAD]
    for name, constant in zip(names, constants):
        lines += [f"{name}: Final = {constant.value}", *docstring(api, constant.comment, 0)]
    for struct in (one for one in value_structs(api) if one.name != "roam_engine_world"):  # it is keywords
        lines += definition(api, struct)
        names.append(class_name(struct.name))
        names += [f"{names[-1]}Like"] * (struct.name in given_structs(api) and may_be_sequence(struct))
    return "\n".join([*lines, f"\n\n__all__ = {names!r}\n"])
