"""What a folder of public headers declares, as clang parses it: one line for each thing that a program can rely on."""
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .program import output_of

Node = dict[str, Any]

# The adapter is all in its header, so the fields after these are its own affair.
PUBLIC_FIELDS = {"roam_glfw": 2}

# SDL2 and SDL3 cannot be compiled together, so each has a pass of its own. Their adapters include sdl_common.h.
APART = {"sdl3.h", "sdl_common.h"}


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
    name, members = struct["name"], children(struct, "FieldDecl")
    for position, field in enumerate(members[:PUBLIC_FIELDS.get(name)]):
        yield f"field {name} {position} {field['name']}: {field['type']['qualType']}"
    says_so = re.search(rf"may add fields.*\n(typedef )?struct {name} ", headers)
    if not (says_so or members[0]["name"] == "size" or name in PUBLIC_FIELDS):
        yield f"struct {name} has {len(members)} fields"


def parsed(headers: list[Path], toolkits: list[str]) -> Iterator[str]:
    lean = ["-DSDL_DISABLE_IMMINTRIN_H", "-DGLFW_INCLUDE_NONE"]  # what these leave out takes seconds to parse
    flags = output_of("pkg-config", "--cflags", *toolkits).split()
    clang = ["clang", *flags, *lean, *(f"-include{header}" for header in headers), "-xc", "/dev/null"]
    macros = output_of(*clang, "-E", "-dM")
    yield from (f"macro {name}" for name in re.findall(r"#define (ROAM_\w+(?:\(.*?\))?) \S", macros))
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    tree = json.loads(output_of(*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    for node in tree["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            yield from constants(node)
        elif not name.startswith("roam_") or name.endswith("_"):
            continue
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            yield from fields(node, text)
        elif kind == "TypedefDecl":
            yield f"type {name}: {node['type']['qualType']}"
        elif kind == "FunctionDecl":
            yield f"function {name}: {node['type']['qualType']}"
            if node.get("storageClass") != "static":
                yield f"export {name}"


def declarations(include: Path) -> Iterator[str]:
    """A name that ends in an underscore is private. The library must export each function of an `export` line."""
    headers = sorted(include.glob("roam/*.h"))
    yield from (f"header {header.name}" for header in headers)
    yield from parsed([header for header in headers if header.name not in APART], ["sdl2", "glfw3"])
    sdl3 = include / "roam/sdl3.h"
    if sdl3 in headers and "sdl3" in output_of("pkg-config", "--list-package-names").split():
        yield from (line for line in parsed([sdl3], ["sdl3"]) if "sdl3" in line)
