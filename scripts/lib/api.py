"""The library's interface as include/roam/ declares it, for generating the bindings. It needs no compiler.

`read()` gives the constants, the structs, the function types and the exported functions, each with its comment. What it
cannot parse is an error, so nothing is left out unnoticed. Inline functions, and so the adapters, are not part of it.
"""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent.parent / "include" / "roam"
NUMBERS = {"bool", "double", "float", "int32_t", "int64_t", "size_t", "uint8_t", "uint32_t", "uint64_t"}

# A pointer may be NULL if its function's comment says so: see `may_be_null`. These are said elsewhere.
ALSO_OPTIONAL = {"style", "origin", "allocator", "problem", "roam_fit.box", "roam_outer_bounds.bounds",
                 "roam_lend_path.path", "roam_lend_views.views", "roam_world_mesh.mesh", "roam_set_mover.mesh"}


class Role(Enum):
    """What a binding does with a parameter."""
    HANDLE = auto()     # a pointer to an opaque struct; as the first parameter, it is the function's owner
    VALUE = auto()      # a number, or a struct by value
    TEXT = auto()       # a terminated string
    IN = auto()         # a const pointer to one struct, or a const array of fixed length
    OUT = auto()        # the same, not const. After a `bool` result of false it is not filled in
    IN_OUT = auto()     # a struct of the caller's, with its size first, which the call changes
    SPAN = auto()       # const items, text or bytes, with their number in the next parameter
    BUFFER = auto()     # room for those, with its size in the next parameter; the result is the size needed
    COUNT = auto()      # of the SPAN or the BUFFER before it
    CALLBACK = auto()
    USER = auto()       # a void pointer
    ALLOCATOR = auto()
    PROBLEM = auto()


@dataclass(frozen=True)
class Type:
    base: str           # "double", "roam_vec3", "roam_query_fn"; "function" for a pointer to one that has no typedef
    const: bool = False
    pointers: int = 0
    length: int = 0     # of an array


@dataclass(frozen=True)
class Variable:
    """A field, or a parameter."""
    name: str
    type: Type
    comment: str = ""
    role: Role = Role.VALUE
    optional: bool = False  # the caller may give NULL; never said of what a call only writes to


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[Variable, ...]
    comment: str
    header: str

    @property
    def owner(self) -> str | None:
        """The opaque struct whose method this is."""
        return next((first.type.base for first in self.parameters[:1] if first.role is Role.HANDLE), None)

    @property
    def short_name(self) -> str:
        """As a method, or in a namespace: roam_path_add is `add`, and roam_look_at is `look_at`."""
        own = self.name if self.owner == "roam_camera" else self.name.removeprefix(f"{self.owner}_")
        return own.removeprefix("roam_")


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Variable, ...]
    comment: str
    header: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass(frozen=True)
class Constants:
    """One `enum { ... }`."""
    members: tuple[Constant, ...]
    comment: str
    header: str


@dataclass
class Api:
    version: str = ""
    enums: list[Constants] = field(default_factory=list)
    structs: dict[str, Struct] = field(default_factory=dict)       # each after those that it holds by value
    handles: list[str] = field(default_factory=list)               # the opaque structs
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    declarations: list[str] = field(default_factory=list)          # all of it as plain C, in an order that compiles


COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
NOT_DECLARATIONS = re.compile(r'^#(?:.*\\\n)*.*\n|^extern "C" \{\n|^\}\n(?=#endif)|^static inline (?s:.*?)^\}\n',
                              re.MULTILINE)


def prose(comment: str) -> str:
    return " ".join(re.sub(r"^/\*|\*/$|^ +\*(?!/)", "", comment, flags=re.MULTILINE).split())


def statements(text: str, ending: str) -> Iterator[tuple[str, str]]:
    """Each piece of code up to an `ending` outside braces, and the comment after it on its line or else above it.

    A comment above serves all that follows, up to a blank line.
    """
    code, above, depth = "", "", 0
    for token in re.findall(rf"/\*.*?\*/|\n\n|{ending}(?: */\*.*?\*/)?|.", text, re.DOTALL):
        depth += (token == "{") - (token == "}")
        if depth == 0 and token[0] == ending:
            yield code.strip(), prose(token[1:].strip()) or above
            code = ""
        elif code.strip() or not (token.startswith("/*") or token == "\n\n"):
            code += token
        else:
            above = prose(token)
    if code.strip():  # an enum's last member has no comma
        yield COMMENT.sub("", code).strip(), prose("".join(COMMENT.findall(code))) or above


def matched(pattern: str, code: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, code, re.DOTALL)):
        raise ValueError(f"scripts/lib/api.py cannot read this declaration: {code}")
    return match


def variables(code: str, comment: str = "") -> Iterator[Variable]:
    if pointer := re.search(r"\(\*(\w+)\)\(", code):
        yield Variable(pointer[1], Type("function", pointers=1), comment)
        return
    const, base, rest = matched(r"(const )?(\w+)\s+(.+)", code.strip()).groups()
    for declarator in rest.split(","):
        stars, name, length = matched(r"((?:\*|const )*)\s*(\w+)(?:\[(\d+)\])?", declarator.strip()).groups()
        yield Variable(name, Type(base, bool(const), stars.count("*"), int(length or 0)), comment)


def function(code: str, comment: str, header: str) -> Function:
    head, listed = matched(r"(.+?)\((.*)\)", code).groups()
    named = next(variables(head))
    parameters = tuple(next(variables(one)) for one in listed.split(",") if one != "void")
    return Function(named.name, named.type, parameters, comment, header)


def constants(body: str, known: dict[str, int]) -> Iterator[Constant]:
    value = -1
    for code, comment in statements(body, ","):
        name, given, shift = matched(r"(\w+)(?:\s*=\s*(-?\w+)(?: << (\d+))?)?", code).groups()
        value = value + 1 if not given else (known[given] if given in known else int(given, 0)) << int(shift or 0)
        known[name] = value
        yield Constant(name, value, comment)


def role_of(api: Api, parameter: Variable, is_counted: bool) -> Role:
    kind = parameter.type
    if not (kind.pointers or kind.length):
        return Role.VALUE
    if is_counted and not kind.length and kind.base not in api.handles:
        return Role.SPAN if kind.const else Role.BUFFER
    if kind.base in api.handles or kind.base == "roam_rig_type":
        return Role.HANDLE
    if kind.base in api.callbacks:
        return Role.CALLBACK
    if kind.pointers > 1:
        return Role.OUT
    special = {"char": Role.TEXT, "void": Role.USER, "roam_allocator": Role.ALLOCATOR, "roam_problem": Role.PROBLEM}
    if kind.base in special:
        return special[kind.base]
    if kind.const:
        return Role.IN
    is_sized = kind.base in api.structs and api.structs[kind.base].fields[0].name == "size"
    return Role.IN_OUT if is_sized else Role.OUT


def may_be_null(owner: Function, parameter: Variable, is_only_pointer: bool) -> bool:
    """Whether a clause about NULL names the parameter, or can mean no other."""
    clauses = [one for one in re.split(r"\. |, and ", owner.comment) if re.search(r"NULL(?! if| after| box)", one)]
    is_implied = is_only_pointer and not owner.result.pointers and parameter != owner.parameters[0]
    return (bool({parameter.name, f"{owner.name}.{parameter.name}"} & ALSO_OPTIONAL) or
            any(is_implied or f"`{parameter.name}`" in one for one in clauses))


def is_count(parameter: Variable) -> bool:
    """Of what the parameter before points to. Missing one would give C room for one item, where it takes many."""
    kind = parameter.type
    is_integer = kind == Type(kind.base) and kind.base.endswith("_t")
    return kind == Type("size_t") or is_integer and bool(re.search("(count|capacity|length|size)$", parameter.name))


def with_roles(api: Api, bare: Function) -> Function:
    roles: list[Role] = []
    for parameter, following in zip(bare.parameters, [*bare.parameters[1:], None]):
        is_counted = following is not None and is_count(following)
        counts = roles[-1:] in ([Role.SPAN], [Role.BUFFER])
        roles.append(Role.COUNT if counts else role_of(api, parameter, is_counted))
    never = (Role.VALUE, Role.COUNT, Role.USER, Role.OUT, Role.BUFFER)
    pointers = [index for index, role in enumerate(roles) if role not in never and (index, role) != (0, Role.HANDLE)]
    return replace(bare, parameters=tuple(
        replace(parameter, role=role, optional=index in pointers and (
            role is Role.CALLBACK and parameter.type.base != "roam_write_fn" or
            may_be_null(bare, parameter, len(pointers) == 1)))
        for index, (parameter, role) in enumerate(zip(bare.parameters, roles))))


def declare(api: Api, code: str, comment: str, header: str) -> None:
    if match := re.fullmatch(r"enum \{(.*)\}", code, re.DOTALL):
        known = {member.name: member.value for enum in api.enums for member in enum.members}
        api.enums.append(Constants(tuple(constants(match[1], known)), comment, header))
    elif match := re.fullmatch(r"(?:typedef )?struct (\w+) \{(.*)\}(?: \1)?", code, re.DOTALL):
        fields = (one for line, remark in statements(match[2], ";") for one in variables(line, remark))
        api.structs[match[1]] = Struct(match[1], tuple(fields), comment, header)
    elif match := re.fullmatch(r"typedef struct (\w+) \1", code):
        api.handles.append(match[1])
    else:
        kind, rest = matched(r"(typedef|ROAM_API) (.+)", code).groups()
        found = function(rest, comment, header)
        (api.callbacks if kind == "typedef" else api.functions)[found.name] = found
    api.declarations.append(COMMENT.sub("", code).removeprefix("ROAM_API ") + ";")


def headers(include: Path = INCLUDE) -> list[str]:
    """The library's own, each after those that it includes. One with inline functions alone, as an adapter, is not."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(include.glob("*.h"))}

    def with_included(name: str) -> list[str]:
        included = re.findall(r'^#include "(.+)"', texts[name], re.MULTILINE)
        return [*(earlier for other in included for earlier in with_included(other)), name]

    own = (name for name, text in texts.items() if "ROAM_API" in text or "static inline" not in text)
    return list(dict.fromkeys(name for one in own for name in with_included(one)))


def read(include: Path = INCLUDE) -> Api:
    api = Api()
    for header in headers(include):
        text = (include / header).read_text(encoding="utf-8")
        api.version += "".join(re.findall(r'#define ROAM_VERSION "(.+)"', text))
        for code, comment in statements(NOT_DECLARATIONS.sub("\n", text), ";"):
            declare(api, code, comment, header)
    api.handles = [name for name in api.handles if name not in api.structs]
    api.callbacks = {name: with_roles(api, bare) for name, bare in api.callbacks.items()}
    api.functions = {name: with_roles(api, bare) for name, bare in api.functions.items()}
    return api
