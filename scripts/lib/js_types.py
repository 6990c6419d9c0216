"""The library's constants, structs and callbacks for JavaScript: their names, types and layouts in WebAssembly."""
import re
import textwrap
from collections.abc import Iterator

from . import packages
from .api import Api, Function, Role, Struct, Type, Variable
from .packages import FOR_RIG_AUTHORS, INTERNAL, VECTORS, class_name, counter_of, shown_fields

# For each number: its codec, its size, and its letter in a signature.
SCALARS = {"double": ("double", 8, "d"), "float": ("float", 4, "f"), "int32_t": ("int32", 4, "i"),
           "uint32_t": ("uint32", 4, "i"), "size_t": ("uint32", 4, "i"), "int64_t": ("int64", 8, "l"),
           "bool": ("bool", 1, "i")}
TYPED_ARRAYS = {"double": "Float64Array", "float": "Float32Array", "uint32_t": "Uint32Array", "uint8_t": "Uint8Array"}

# A field that is left out is 0, but for these. So is none of a vector's, nor a struct in one that has no size.
STAND_INS = {"roam_pose.orientation": "[0, 0, 0, 1]", "roam_query.length": "Infinity", "roam_query.mask": "0xff",
             "roam_query.pixel": "null", "roam_contact.velocity": "null", "roam_contact.spin": "null",
             "roam_contact.centre_velocity": "null"}


def camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name.removeprefix("roam_"))


def prose(api: Api, comment: str) -> str:
    return packages.prose(api, comment, "null", camel)


def jsdoc(api: Api, comment: str, tags: list[str]) -> str:
    return "".join(["/**\n", *(f" * {line}\n" for line in textwrap.wrap(prose(api, comment), 112) + tags), " */\n"])


def structs(api: Api) -> list[Struct]:
    return [one for one in api.structs.values() if one.header != FOR_RIG_AUTHORS and one.name != "roam_allocator"]


def callbacks(api: Api) -> list[Function]:
    return [one for one in api.callbacks.values() if one.header != FOR_RIG_AUTHORS]


# ---- Layouts ----

def size_and_alignment(api: Api, kind: Type) -> tuple[int, int]:
    if kind.pointers:
        size = alignment = 4
    elif kind.base in api.structs:
        size, alignment, _ = layout(api, api.structs[kind.base])
    else:
        size = alignment = 1 if kind.base in ("char", "uint8_t") else SCALARS[kind.base][1]
    return size * (kind.length or 1), alignment


def layout(api: Api, struct: Struct) -> tuple[int, int, dict[str, int]]:
    """Its size, its alignment, and the offset of each field."""
    end, widest, offsets = 0, 1, {}
    for field in struct.fields:
        size, alignment = size_and_alignment(api, field.type)
        offsets[field.name] = end + -end % alignment
        end, widest = offsets[field.name] + size, max(widest, alignment)
    return end + -end % widest, widest, offsets


def layout_checks(api: Api) -> Iterator[str]:
    """As C, so that the compiler confirms every offset."""
    for struct in api.structs.values():
        size, _, offsets = layout(api, struct)
        yield f'_Static_assert(sizeof({struct.name}) == {size}, "");\n'
        yield from (f'_Static_assert(offsetof({struct.name}, {name}) == {at}, "");\n' for name, at in offsets.items())


# ---- Codecs and types ----

def codec(api: Api, kind: Type, structs_are_in: str = "") -> str:
    """For a value of that type, or for what it points to."""
    if kind.length and kind.base == "char":
        return f"codecs.characters({kind.length})"
    if kind.length and kind.base in TYPED_ARRAYS:
        return f"codecs.numbers({TYPED_ARRAYS[kind.base]}, {kind.length})"
    if kind.length:
        return f"codecs.array({codec(api, Type(kind.base), structs_are_in)}, {kind.length})"
    if kind.base in api.structs:
        return structs_are_in + camel(kind.base)
    return "codecs.text" if kind.base == "char" else f"codecs.{SCALARS[kind.base][0]}"


def type_name(api: Api, kind: Type, is_given: bool) -> str:
    """What the user gives may be looser than what the library returns."""
    if kind.base == "char":
        return "string"
    if kind.base in api.handles or kind.base in api.callbacks:
        return class_name(kind.base)
    if kind.base in api.structs:
        return class_name(kind.base) + "Like" * is_given + "[]" * bool(kind.length)
    if kind.length:
        return "ArrayLike<number>" if is_given else TYPED_ARRAYS[kind.base]
    return "boolean" if kind.base == "bool" else "number"


def field_codec(api: Api, struct: Struct, field: Variable) -> str:
    kind, offsets = field.type, layout(api, struct)[2]
    if not kind.pointers or kind.base == "char":
        return "codecs.options" if field.name == "options" else codec(api, kind)
    if counter := counter_of(struct, field):
        return f"codecs.counted({codec(api, kind)}, {offsets[counter] - offsets[field.name]})"
    if struct.name in INTERNAL:
        return f"codecs.pointerToNumbers({TYPED_ARRAYS[kind.base]})" if kind.base in TYPED_ARRAYS else "codecs.uint32"
    if kind.base in api.handles:
        return f"codecs.handle('{kind.base}')"
    if kind.base in api.callbacks:
        return f"codecs.pointer(Number, {camel(kind.base)})"
    return f"codecs.pointerTo({camel(api.structs[kind.base].name)})"


def stand_in(api: Api, struct: Struct, field: Variable) -> str | None:
    """For a field that is left out; None if it is required."""
    is_held = field.type.base in api.structs and not field.type.pointers
    is_required = struct.name in VECTORS or (is_held and struct.fields[0].name != "size")
    return STAND_INS.get(f"{struct.name}.{field.name}", None if is_required else "null")


def struct_codec(api: Api, struct: Struct) -> str:
    size, _, offsets = layout(api, struct)
    kind = "vector" if struct.name in VECTORS else "sized" if struct.fields[0].name == "size" else "plain"
    rows = ([f"'{camel(one.name)}'", str(offsets[one.name]), field_codec(api, struct, one), stand_in(api, struct, one)]
            for one in shown_fields(struct))
    listed = "".join(f"    [{', '.join(filter(None, row))}],\n" for row in rows)
    return f"export const {camel(struct.name)} = codecs.struct('{kind}', {size}, [\n{listed}]);\n"


def struct_type(api: Api, struct: Struct, is_given: bool) -> str:
    name = class_name(struct.name)
    if is_given and struct.name in VECTORS:
        return f"/** @typedef {{Readonly<{name}> | ArrayLike<number>}} {name}Like */\n"
    tags = [f"@typedef {{object}} {name}{'Like' * is_given}"]
    for field in shown_fields(struct):
        kind = "Options | string" if field.name == "options" else type_name(api, field.type, is_given)
        is_null = field.type.pointers and (field.type.base != "char" or field.name in ("choices", "options"))
        kind += "[]" if counter_of(struct, field) else " | null" if is_null else ""
        key = f"[{camel(field.name)}]" if is_given and stand_in(api, struct, field) else camel(field.name)
        tags.append(f"@property {{{kind}}} {key} {prose(api, field.comment)}".rstrip())
    return jsdoc(api, struct.comment, tags)


# ---- Callbacks: what C's fills in, JavaScript's returns ----

def callback_codec(api: Api, callback: Function) -> str:
    def letters(*kinds: Type) -> str:
        return "".join("i" if one.pointers else SCALARS[one.base][2] for one in kinds if one != Type("void"))

    given = ", ".join(
        f"codecs.pieceAt({one.name}At, {callback.parameters[i + 1].name}At)" if one.role is Role.SPAN else
        f"{codec(api, one.type)}.read({one.name}At >>> 0)" if one.role is Role.IN else f"{one.name}At"
        for i, one in enumerate(callback.parameters) if one.role in (Role.SPAN, Role.IN, Role.VALUE))
    body = [f"f({given});"]
    for out in (one for one in callback.parameters if one.role is Role.OUT):
        write = f"{codec(api, out.type)}.write({out.name}At >>> 0, answer, `the answer of ${{name}}`, call);"
        use = [f"if (answer) {write}", "return Boolean(answer);"] if callback.result.base == "bool" else [write]
        body = [f"const answer = f({given});", *use]
    signature = f"{letters(*(one.type for one in callback.parameters))}:{letters(callback.result)}"
    names = ", ".join("_" if one.role is Role.USER else f"{one.name}At" for one in callback.parameters)
    lines = "".join(f"        {line}\n" for line in body)
    return (f"/** @type {{(f: unknown, name: string, call: import('../call.js').Call) => number}} */\n"
            f"export function {camel(callback.name)}(f, name, call) {{\n"
            f"    if (typeof f !== 'function') return codecs.refuse(name, 'a function', f);\n"
            f"    return call.callback('{signature}', ({names}) => {{\n{lines}    }});\n}}\n")


def callback_type(api: Api, callback: Function) -> str:
    given = ", ".join(f"{camel(one.name)}: {type_name(api, one.type, False)}" for one in callback.parameters
                      if one.role in (Role.SPAN, Role.IN, Role.VALUE))
    answer = next((type_name(api, one.type, True) for one in callback.parameters if one.role is Role.OUT), "void")
    answer += " | null | undefined" * (callback.result.base == "bool")
    return jsdoc(api, callback.comment, [f"@typedef {{({given}) => {answer}}} {class_name(callback.name)}"])


# ---- The files ----

def constants_module(api: Api) -> Iterator[str]:
    for enum in packages.enums(api):
        for member in enum.members:
            comment = prose(api, member.comment or enum.comment)
            yield f"/** {comment} */\n" * bool(comment) + f"export const {prose(api, member.name)} = {member.value};\n"


def type_names(api: Api) -> list[str]:
    shown, given = [one.name for one in packages.value_structs(api)], packages.given_structs(api)
    return [*map(class_name, shown), *(f"{class_name(name)}Like" for name in shown if name in given),
            *(class_name(one.name) for one in callbacks(api))]


def types_module(api: Api) -> Iterator[str]:
    yield f"/** @import {{{', '.join(map(class_name, api.handles))}}} from '../objects.js' */\n"
    yield "/** @import {Options} from './options.js' */\n"
    given = packages.given_structs(api)
    yield from (struct_type(api, one, False) for one in packages.value_structs(api))
    yield from (struct_type(api, one, True) for one in packages.value_structs(api) if one.name in given)
    yield from (callback_type(api, one) for one in callbacks(api))
    yield "export {};\n"


def structs_module(api: Api) -> Iterator[str]:
    def in_order(struct: Struct) -> Iterator[str]:
        for field in struct.fields:
            if field.type.base in api.structs and api.structs[field.type.base].header != FOR_RIG_AUTHORS:
                yield from in_order(api.structs[field.type.base])
        yield struct.name

    yield "import * as codecs from '../codecs.js';\n"
    ordered = dict.fromkeys(name for struct in structs(api) for name in in_order(struct))
    yield from (struct_codec(api, api.structs[name]) for name in ordered)
    yield from (callback_codec(api, one) for one in callbacks(api))
    yield f"export const RIG_TYPE_NAME_OFFSET = {layout(api, api.structs['roam_rig_type'])[2]['name']};\n"
    makers = [one.name for one in api.functions.values() if one.result.base == "roam_rig_type" and not one.parameters]
    yield f"export const RIG_TYPE_FUNCTIONS = {makers};\n"
