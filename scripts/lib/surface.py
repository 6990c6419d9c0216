"""All that users can depend on, as lines that each stand alone, so that whatever is new is a new line."""
import ctypes
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from .program import BUILD, FLAG, ROOT, help_pages, output_of, roam

Node = dict[str, Any]
Settings = dict[str, str]


def symbols() -> Iterator[str]:
    for line in output_of("nm", "--dynamic", "--defined-only", BUILD / "libroam.so").splitlines():
        yield line.split()[-1]


# ---- The headers, as clang parses them ----

def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def constants(enum: Node) -> Iterator[str]:
    value = -1
    for constant in children(enum, "EnumConstantDecl"):
        given = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
        value = int(given[1]) if given else value + 1
        if constant["name"].startswith("ROAM_"):
            yield f"constant {constant['name']} {value}"


def fields(struct: Node, headers: str) -> Iterator[str]:
    members = children(struct, "FieldDecl")
    for position, field in enumerate(members):
        yield f"field {struct['name']} {position} {field['name']}: {field['type']['qualType']}"
    says_so = re.search(rf"may add fields.*\n(typedef )?struct {struct['name']} ", headers)
    may_grow = says_so or members[0]["name"] == "size"
    yield f"struct {struct['name']} " + ("may grow" if may_grow else f"has {len(members)} fields")


def declarations() -> Iterator[str]:
    headers = sorted((ROOT / "include" / "roam").glob("*.h"))
    toolkits = output_of("pkg-config", "--cflags", "sdl2", "glfw3").split()
    clang = ["clang", *toolkits, *(f"-include{header}" for header in headers), "-xc", "/dev/null"]
    yield from (f"header {header.name}" for header in headers)
    macros = output_of(*clang, "-E", "-dM")
    yield from (f"macro {name}" for name in re.findall(r"#define (ROAM_\w+(?:\(.*?\))?) \S", macros))
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    tree = json.loads(output_of(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    for node in tree["inner"]:
        is_ours = node.get("name", "").startswith("roam_")
        if node["kind"] == "EnumDecl":
            yield from constants(node)
        elif is_ours and node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            yield from fields(node, text)
        elif is_ours and node["kind"] in ("FunctionDecl", "TypedefDecl"):
            kind = "type" if node["kind"] == "TypedefDecl" else "function"
            yield f"{kind} {node['name']}: {node['type']['qualType']}"


# ---- Options and default bindings, from `roam options` ----

def listing(*arguments: str) -> list[list[str]]:
    return [line.split("\t") for line in roam("options", "--tsv", *arguments).splitlines()]


def rig_names() -> list[str]:
    return [row[1] for row in listing() if row[0] == "type"]


def scopes() -> Iterator[tuple[str, list[list[str]]]]:
    """The listing for all rigs ("*"), for each rig ("*/orbit"), and for each preset ("*/orbit/osg")."""
    yield "*", listing()
    for rig in rig_names():
        rows = listing(rig)
        yield f"*/{rig}", rows
        for preset in next(row[4] for row in rows if row[:2] == ["rig", "preset"]).split("|")[1:]:
            yield f"*/{rig}/{preset}", listing(rig, "--set", f"preset={preset}")


def options() -> Iterator[str]:
    """A scope lists only what differs from the scope above it."""
    known: dict[str, Settings] = {"": {}}
    for scope, rows in scopes():
        known[scope] = {}
        for _, name, value, unit, span, _ in (row for row in rows if row[0] in ("rig", "common", "camera")):
            known[scope][name] = f"{value} {unit}".strip()
            if "|" in span:
                known[scope] |= {f"{name}={choice}": f"is {number}" for number, choice in enumerate(span.split("|"))}
            else:
                known[scope][f"{name}:range"] = span
        above = known[scope.rpartition("/")[0]]
        yield from (f"{scope} {name} {value}" for name, value in known[scope].items() if above.get(name) != value)


def bindings() -> Iterator[str]:
    for scope, rows in scopes():
        yield from (f"{scope} {control}" for row in rows if row[0] == "control" for control in row[1].split(", "))


# ---- The words of bindings and traces ----

def bindable(rig: str, template: str, candidates: set[str]) -> set[str]:
    """Those words that roam_bind accepts in the template."""
    library = ctypes.CDLL(str(BUILD / "libroam.so"))
    library.roam_create.restype = library.roam_builtin_named.restype = ctypes.c_void_p
    accepted = set()
    for word in candidates:
        cam = ctypes.c_void_p(library.roam_create(None))
        added = library.roam_add(cam, ctypes.c_void_p(library.roam_builtin_named(rig.encode())), None)
        if library.roam_bind(cam, added, template.format(word).encode()) >= 0:
            accepted.add(word)
        library.roam_destroy(cam)
    return accepted


def words() -> Iterator[str]:
    """No call lists actions or controls, so the library is offered each word that is in a string in its source."""
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("src/*/*.[ch]"))
    choices = set(re.findall(r'["|]([\w\[\]-]+)(?=["|])', source))
    row_names = set(re.findall(r'\{"([\w-]+)",', source))
    yield from (f"control {name}" for name in bindable("orbit", "{}=none", choices))
    for rig in rig_names():
        yield from (f"action {rig} {name}" for name in bindable(rig, "f1={}", row_names))
    yield from (f"trace {verb}" for verb in re.findall(r'\{"([\w-]+)",[^{}]*\bplay_\w+\}', source))


def flags() -> Iterator[str]:
    for command, page in help_pages().items():
        for letter, name, value, _ in FLAG.findall(page):
            yield from (f"{command} {flag}{' VALUE' if value else ''}" for flag in (letter, name) if flag)


LISTS: dict[str, Callable[[], Iterator[str]]] = {
    lister.__name__: lister for lister in (symbols, declarations, options, bindings, words, flags)
}
