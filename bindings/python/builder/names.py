"""What C's names, types and comments become in Python."""
from __future__ import annotations

import keyword
import textwrap

from lib.api import NUMBERS, Api, Struct, Type
from lib.packages import class_name, prose


def plain_name(c_name: str) -> str:
    return c_name + "_" * (keyword.iskeyword(c_name) or c_name == "bytes")


def number_type(kind: Type) -> str:
    return {"bool": "bool", "double": "float", "float": "float"}.get(kind.base, "int")


def array_type(kind: Type) -> str:
    return "convert.Array32" if kind.base == "float" else "convert.Array"


def may_be_sequence(struct: Struct) -> bool:
    """Whether the types let a plain tuple stand for it."""
    return not any(field.name == "size" or field.type.pointers for field in struct.fields)


def given_type(api: Api, kind: Type) -> str:
    """What a caller may give for one of these."""
    if kind.base in NUMBERS:
        return number_type(kind)
    return class_name(kind.base) + "Like" * may_be_sequence(api.structs[kind.base])


def docstring(api: Api, comment: str, indent: int) -> list[str]:
    text = prose(api, comment, "None")
    text = text.replace("\\", "\\\\").removesuffix('"') + '" ' * text.endswith('"')
    lines = textwrap.wrap(f'"""{text}"""', 120, initial_indent=" " * indent, subsequent_indent=" " * indent)
    return lines if comment else []
