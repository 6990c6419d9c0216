"""The library's functions as JavaScript. One that fits no rule here stops the build, so none can be forgotten."""
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .api import Api, Function, Role, Type, Variable
from .js_types import SCALARS, TYPED_ARRAYS, camel, codec, jsdoc, prose, type_name, type_names
from .packages import class_name, default_of, defaults_last, has_own_result, is_shown, may_give_nothing

# These are in bindings/js/src/, and so are those that make or destroy an object, or name its error.
BY_HAND = {"roam_replay", "roam_plan", "roam_path_keys"}


@dataclass
class Call:
    """The pieces of one function's wrapper."""
    parameters: list[tuple[Variable, str]] = field(default_factory=list)         # each with its type
    before: list[str] = field(default_factory=list)                              # statements
    arguments: list[str] = field(default_factory=list)
    outputs: list[tuple[str, str, str]] = field(default_factory=list)            # name, type and expression
    after: list[str] = field(default_factory=list)


def as_method(api: Api, function: Function) -> Function:
    """A mesh's queries take it as a `void *`, so that they can serve as callbacks."""
    for first in function.parameters[:1]:
        if first.role is Role.USER and f"roam_{first.name}" in api.handles:
            owner = replace(first, role=Role.HANDLE, type=Type(f"roam_{first.name}", const=True, pointers=1))
            return replace(function, parameters=(owner, *function.parameters[1:]))
    return function


def generated(api: Api) -> list[Function]:
    return [as_method(api, one) for one in api.functions.values()
            if is_shown(one) and one.name not in BY_HAND and not re.search(r"_(create|destroy|error)$", one.name)]


def add_input(api: Api, call: Call, parameter: Variable) -> None:
    name, kind, role = camel(parameter.name), parameter.type, parameter.role
    if kind.base == "roam_rig_type":
        shown, value = "PartName" if name == "part" else "RigName", f"typeNamed({name}, '{name}')"
    elif role is Role.TEXT and name == "options":
        shown, value = "Options | string", f"codecs.copyOptions({name}, '{name}', call)"
    else:
        shown = type_name(api, kind, role is not Role.IN_OUT)
        value = (f"codecs.copyText({name}, '{name}', call)" if role is Role.TEXT else
                 f"call.handle('{kind.base}', {name}, '{name}')" if role is Role.HANDLE else
                 f"structs.{camel(kind.base)}({name}, '{name}', call)" if role is Role.CALLBACK else
                 f"{codec(api, kind)}.pass({name}, '{name}')" if role is Role.VALUE and kind.base in SCALARS else
                 f"call.copy({codec(api, kind, 'structs.')}, {name}, '{name}')")
    if role is Role.IN_OUT:
        call.before.append(f"const {name}At = {value};")
        call.after.append(f"Object.assign({name}, {codec(api, kind, 'structs.')}.read({name}At));")
        value = f"{name}At"
    call.parameters.append((parameter, shown + " | null" * parameter.optional))
    call.arguments.append(f"{name} === null ? 0 : {value}" if parameter.optional else value)


def add_span(api: Api, call: Call, parameter: Variable) -> None:
    name, kind = camel(parameter.name), parameter.type
    if kind.base in api.structs:
        shown = f"{type_name(api, kind, True)}[]"
        count = f"{name}.length"
        value = f"call.copy(codecs.array({codec(api, kind, 'structs.')}, {count}), {name}, '{name}')"
    elif kind.base in ("char", "void"):
        shown, value, count = "string | Uint8Array", f"call.copyBytes({name}Data)", f"{name}Data.length"
        call.before.append(f"const {name}Data = codecs.bytesOf({name}, '{name}');")
    elif name == "points":
        shown, value, count = "ArrayLike<number>", f"call.copyBytes({name}Data)", f"{name}Data.length / 3"
        call.before.append(f"const {name}Data = codecs.typed({TYPED_ARRAYS[kind.base]}, {name}, '{name}', 3);")
    else:
        raise ValueError(f"it cannot tell how many numbers each item of `{name}` has")
    call.parameters.append((parameter, shown + " | null" * parameter.optional))
    call.arguments += [f"{name} === null ? 0 : {one}" if parameter.optional else one for one in (value, count)]


def add_output(api: Api, call: Call, name: str, kind: Type) -> None:
    reader = codec(api, kind, "structs.")
    call.before.append(f"const {name}At = call.room({reader}.size);")
    call.arguments.append(f"{name}At")
    call.outputs.append((name, type_name(api, kind, False), f"{reader}.read({name}At)"))


def pieces(api: Api, function: Function) -> Call:
    call = Call()
    if function.result.base in api.structs and not function.result.pointers:
        add_output(api, call, "returned", function.result)  # as WebAssembly returns a struct
    for index, parameter in enumerate(function.parameters):
        fixed = {Role.USER: "0", Role.ALLOCATOR: "0", Role.PROBLEM: "call.problem()", Role.BUFFER: "address, capacity"}
        if index == 0 and function.owner:
            call.arguments.append("call.self")
        elif parameter.role in fixed:
            call.arguments.append(fixed[parameter.role])
        elif parameter.role is Role.SPAN:
            add_span(api, call, parameter)
        elif parameter.role is Role.OUT:
            add_output(api, call, camel(parameter.name), parameter.type)
        elif parameter.type.base == "roam_write_fn" and not parameter.optional:
            call.before.append("let written = '';")
            append = "(/** @type {string} */ text) => { written += text; }"
            call.arguments.append(f"structs.writeFn({append}, 'write', call)")
            call.outputs.append(("written", "string", "written"))
        elif parameter.role is not Role.COUNT:
            add_input(api, call, parameter)
    return call


def result_of(api: Api, function: Function, call: Call) -> tuple[str, str]:
    """The type that the wrapper returns, and an expression for it."""
    kind, outputs = function.result, call.outputs
    if kind.pointers:
        struct = api.structs.get(kind.base)
        if kind.base in api.handles or struct and any(one.type.base in api.handles for one in struct.fields):
            raise ValueError("it cannot tell who owns the result")
        read = "codecs.textAt(result)" if kind.base == "char" else f"{codec(api, kind, 'structs.')}.read(result >>> 0)"
        outputs = [("name" if kind.base == "char" else "value", type_name(api, kind, False), read), *outputs]
    elif kind.base in SCALARS and not outputs:
        values = {"bool": "result !== 0", "int64_t": "Number(result)", "uint32_t": "result >>> 0"}
        return type_name(api, kind, False), values.get(kind.base, "result")
    elif kind.base == "int32_t" and has_own_result(function):
        outputs = [("status", "number", "result"), *outputs]
    if not outputs:
        return "void", ""
    shown, value = outputs[0][1:] if len(outputs) == 1 else (
        f"{{{', '.join(f'{name}: {shown}' for name, shown, _ in outputs)}}}",
        f"{{{', '.join(f'{name}: {value}' for name, _, value in outputs)}}}")
    return (f"{shown} | null", f"result ? {value} : null") if may_give_nothing(function) else (shown, value)


def borrows(function: Function) -> bool:
    """Whether its object may keep what it is given, until the same call is made again for that rig or id."""
    roles = {one.role for one in function.parameters if one.type.base not in ("roam_rig_type", function.owner)}
    is_said = re.search(r"_lend_|\blent\b|borrow", f"{function.name} {function.comment}")
    keeps = roles & {Role.HANDLE, Role.CALLBACK} or is_said and roles & {Role.IN, Role.SPAN}
    return bool(function.owner and not function.parameters[0].type.const and keeps)


def body_of(api: Api, function: Function, call: Call) -> tuple[str, list[str]]:
    invoke = f"wasm.{function.name}({', '.join(call.arguments)})"
    for buffer in (one for one in function.parameters if one.role is Role.BUFFER):
        if buffer.type.base in api.structs:
            listed = f"call.listed({codec(api, buffer.type, 'structs.')}, (address, capacity) => {invoke})"
            return f"{type_name(api, buffer.type, False)}[]", [*call.before, f"return {listed};"]
        if buffer.type.base not in ("char", "void"):
            raise ValueError(f"it cannot tell what `{buffer.name}` is filled with")
        filled = f"call.filled((address, capacity) => {invoke})"
        shown, value = ("string", f"codecs.decode({filled})") if buffer.type.base == "char" else ("Uint8Array", filled)
        return shown, [*call.before, f"return {value};"]
    if function.result == Type("int32_t"):
        has_message = function.owner and not function.parameters[0].type.const
        cause = prose(api, function.comment) if "ROAM_ERROR_" in function.comment else f"{function.name} failed"
        invoke = f"call.check({invoke})" if has_message else f"call.check({invoke}, {cause!r})"
    if borrows(function):
        keys = {"rig": "${rig || wasm.roam_live_rig(call.self)}", "id": "${id}"}
        key = " ".join([function.name, *(keys[one.name] for one in function.parameters if one.name in keys)])
        call.after.append(f"call.lend(`{key}`);")
    shown, value = result_of(api, function, call)
    invoke = f"const result = {invoke};" if re.search(r"\bresult\b", value) else f"{invoke};"
    return shown, [*call.before, invoke, *call.after, *[f"return {value};"] * bool(value)]


def declaration(parameter: Variable, default: str | None) -> str:
    if default is None:
        return camel(parameter.name)
    value = "null" if default == "NULL" else f"constants.{default}" if default.isupper() else default
    return f"{camel(parameter.name)} = {'this.style' if parameter.name == 'style' else value}"


def wrapper(api: Api, function: Function) -> str:
    try:
        call = pieces(api, function)
        returned, body = body_of(api, function, call)
    except (KeyError, ValueError) as error:
        raise ValueError(f"scripts/lib/js_calls.py has no rule for {function.name}: {error}") from error
    ordered = defaults_last((one, default_of(function, one[0])) for one in call.parameters)
    listed = ", ".join(declaration(parameter, default) for (parameter, _), default in ordered)
    tags = [*(f"@param {{{shown}}} {camel(one.name)}" for (one, shown), _ in ordered), f"@returns {{{returned}}}"]
    runner = "run(" if not function.owner else (
        f"{'read' if function.parameters[0].type.const else 'change'}(this, '{function.owner}', ")
    lines = "".join(f"        {line}\n" for line in body)
    return (f"{jsdoc(api, function.comment, tags)}{'' if function.owner else 'export function '}"
            f"{camel(function.short_name)}({listed}) {{\n"
            f"    return {runner}{'call' if 'call' in lines else '()'} => {{\n{lines}    }});\n}}\n")


def imports(api: Api) -> str:
    return ("import {change, read, run} from '../call.js';\nimport * as codecs from '../codecs.js';\n"
            "import {Handle} from '../handle.js';\nimport {typeNamed} from '../rig-types.js';\n"
            "import {wasm} from '../wasm.js';\nimport * as constants from './constants.js';\n"
            "import * as structs from './structs.js';\n\n"
            f"/** @import {{{', '.join(map(class_name, api.handles))}}} from '../objects.js' */\n"
            "/** @import {Options, PartName, RigName} from './options.js' */\n"
            f"/** @import {{{', '.join(type_names(api))}}} from './types.js' */\n")


def calls_module(api: Api) -> Iterator[str]:
    yield imports(api)
    for handle in api.handles:
        methods = "\n".join(wrapper(api, one) for one in generated(api) if one.owner == handle)
        methods = "/** @type {PathStyleLike | null} */\nstyle = null;\n\n" * (handle == "roam_path") + methods
        yield f"export class {class_name(handle)}Calls extends Handle {{\n{textwrap.indent(methods, '    ')}}}\n"


def functions_module(api: Api) -> Iterator[str]:
    yield imports(api)
    yield from (wrapper(api, one) for one in generated(api) if not one.owner)
