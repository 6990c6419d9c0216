"""Python's values to C's, and back. What C only points to goes in a list `keep`, which must outlive the pointer."""
from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Union

import numpy as np
from numpy.typing import ArrayLike as ArrayLike
from numpy.typing import NDArray

from ._native import ffi

if TYPE_CHECKING:
    from ._path import Path

Array = NDArray[np.float64]
Array32 = NDArray[np.float32]
Numbers = Union[Sequence[float], NDArray[Any]]
Content = Union[str, bytes, bytearray, memoryview]
FileName = Union[str, "os.PathLike[str]"]
Writer = Callable[[Any, list[Any]], Any]

NO_ARRAY: Any = np.empty(0)
SHAPES = {16: (4, 4), 9: (3, 3)}  # C has the first by columns, and the second, which is OpenCV's, by rows


def fields(value: Any, name: str, count: int) -> Any:
    """cffi would fill a struct up with zeros."""
    if isinstance(value, np.ndarray):  # OpenCV's vectors are columns
        value = (np.asarray(value).ravel() if value.size == count else value).tolist()
    if not hasattr(value, "__len__") or isinstance(value, (str, bytes, dict, set)) or len(value) != count:
        raise TypeError(f"expected a {name}, or a sequence of its {count} fields, but got {value!r:.80}")
    return value


def kept(pointer_type: str, write: Writer, value: Any, keep: list[Any]) -> Any:
    keep.append(ffi.new(pointer_type, write(value, keep)))
    return keep[-1]


def items(array_type: str, write: Writer, values: Iterable[Any], keep: list[Any]) -> tuple[Any, int]:
    keep.append(ffi.new(array_type, [write(value, keep) for value in values]))
    return keep[-1], len(keep[-1])


def text(value: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, but got {value!r:.80}")
    if "\0" in value:
        raise ValueError(f"{value!r:.80} holds a NUL character")
    return str.encode(value)


def file_name(value: FileName) -> bytes:
    return text(os.fsencode(value).decode(errors="replace"))  # only its ending is read


def kept_text(value: str, keep: list[Any]) -> Any:
    keep.append(ffi.new("char[]", text(value)))
    return keep[-1]


def content(value: Content) -> tuple[bytes, int]:
    data = str.encode(value) if isinstance(value, str) else memoryview(value).tobytes()
    return data, len(data)


def option(name: str, value: Any) -> str:
    if not (isinstance(value, str) or hasattr(value, "__float__")):
        raise TypeError(f"the option {name} takes a number or a word, but got {value!r:.80}")
    word = value if isinstance(value, str) else f"{float(value):.17g}"
    if re.search(r"[\s=#]", name + word):
        raise ValueError(f"an option's name and value are one word each, unlike {name!r} and {word!r}")
    return f"{name}={word}"


def options(words: str, settings: Mapping[str, Any]) -> bytes:
    """Keywords as roam's own words, after those that were given as text. No value can bring in another option."""
    return b" ".join(map(text, [words, *(option(*setting) for setting in settings.items())]))


def rows(value: ArrayLike, name: str, width: int) -> Array:
    found: Array = np.array(value, np.float64, order="C")
    if found.size and (found.ndim != 2 or found.shape[1] != width):
        raise ValueError(f"{name} must have the shape (n, {width}), not {found.shape}")
    return found.reshape(-1, width)


def pointer(array_type: str, value: NDArray[Any]) -> Any:
    """It keeps the array alive."""
    return ffi.from_buffer(array_type, value)


def points(value: ArrayLike) -> tuple[Any, int]:
    found = rows(value, "points", 3)
    return pointer("double[]", found), len(found)


def array(value: ArrayLike, name: str, length: int) -> Any:
    found, shape = np.asarray(value, np.float64), SHAPES.get(length, (length,))
    if found.shape not in (shape, (*shape, 1)):  # OpenCV's vectors are columns
        raise ValueError(f"{name} must have the shape {shape}, not {found.shape}")
    return pointer("double[]", found.flatten("F" if length == 16 else "C"))


def read_array(numbers: Any) -> NDArray[Any]:
    found = np.array(list(numbers), f"f{ffi.sizeof(ffi.typeof(numbers).item)}")
    return found.reshape(4, 4).T.copy() if len(found) == 16 else found.reshape(SHAPES.get(len(found), -1))


def read_text(letters: Any) -> str:
    """A message may be cut off within a character."""
    return bytes.decode(ffi.string(letters), errors="replace") if letters != ffi.NULL else ""


def read_path(path: Any) -> Path | None:
    from ._path import copy_of_route  # which imports this module
    return copy_of_route(path) if path else None


def filled_items(array_type: str, fill: Callable[..., int]) -> Any:
    """All that a call has to write, which returns how many that is."""
    room = ffi.new(array_type, fill(ffi.NULL, 0))
    return room[0:min(fill(room, len(room)), len(room))]


def filled(fill: Callable[..., int]) -> bytes:
    """All that a call writes, which says how much room it needs as snprintf does."""
    size = fill(ffi.NULL, 0)
    room = ffi.new("char[]", size + 1)
    fill(room, size + 1)
    return bytes(ffi.buffer(room, size))
