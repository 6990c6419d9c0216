"""Camera paths, their files, and samples of them as arrays."""
from __future__ import annotations

import math
import pathlib
from collections.abc import Iterable
from numbers import Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _callbacks as callbacks
from . import _convert as convert
from . import _values as values
from ._calls import PathCalls, path_detect, path_format
from ._convert import Array, FileName
from ._handle import RoamError
from ._native import ffi, lib
from ._values import Keyframe, KeyframeLike, PathStyle

VIEW_NUMBERS = 10  # position, orientation, distance, fov and height


class Samples:
    """The camera at n times."""

    def __init__(self, times: Array, views: Array) -> None:
        self.times = times
        """(n,) seconds."""
        self.positions: Array = views[:, :3]
        """(n, 3)."""
        self.orientations: Array = views[:, 3:7]
        """(n, 4) quaternions, as x y z w."""
        self.fovs: Array = views[:, 8]
        """(n,) vertical fields of view, in degrees; 0 where the path has no lens, or is orthographic."""
        self.heights: Array = views[:, 9]
        """(n,) heights of an orthographic view; otherwise 0."""
        self._views = views

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<roam.Samples: {len(self)} times>"

    @property
    def matrices(self) -> Array:
        """(n, 4, 4), camera to world. The camera looks down its -Z with +Y up, as in OpenGL, Blender and NeRF."""
        views = convert.rows(self._views, "views", VIEW_NUMBERS)
        matrices = np.empty((len(views), 4, 4))
        lib.batch_matrices(convert.pointer("roam_view[]", views), len(views), convert.pointer("double[]", matrices))
        return matrices

    @property
    def opencv_matrices(self) -> Array:
        """(n, 4, 4), camera to world. The camera looks down its +Z with +Y down, as in OpenCV."""
        matrices = self.matrices
        matrices[:, :3, 1:3] *= -1
        return matrices

    @property
    def opencv_extrinsics(self) -> Array:
        """(n, 4, 4), the inverses of those: [R t] takes a world point to the camera, as in OpenCV and COLMAP."""
        inverses = self.opencv_matrices
        rotations = inverses[:, :3, :3].transpose(0, 2, 1).copy()
        inverses[:, :3, 3:] = -rotations @ inverses[:, :3, 3:]
        inverses[:, :3, :3] = rotations
        return inverses


class Path(PathCalls):
    """Keyframes, and the curve through them. `style` says how it is travelled, in each call that is not given one."""

    def __init__(self, keys: Iterable[KeyframeLike] = (), style: PathStyle = PathStyle()) -> None:
        self._adopt(lib.roam_path_create(ffi.NULL), lib.roam_path_destroy)
        self.style = style
        for key in keys:
            self.add(key)

    @staticmethod
    def from_arrays(times: ArrayLike, positions: ArrayLike, orientations: ArrayLike, fovs: ArrayLike = 0,
                    style: PathStyle = PathStyle()) -> Path:
        """A key for each row: times (n,), positions (n, 3), and quaternions (n, 4) as x y z w."""
        seconds = np.array(times, np.float64)
        columns = convert.rows(positions, "positions", 3), convert.rows(orientations, "orientations", 4)
        if not seconds.shape == columns[0].shape[:1] == columns[1].shape[:1]:
            raise ValueError("times, positions and orientations must have one row for each key")
        views = np.zeros((len(seconds), VIEW_NUMBERS))
        views[:, :3], views[:, 3:7], views[:, 8] = *columns, fovs
        order = np.argsort(seconds, kind="stable")  # adding is quick only at the end
        return path_of(seconds[order], views[order], style)

    @staticmethod
    def load(file: FileName, format: int | None = None, style: PathStyle = PathStyle()) -> Path:
        """Reads a FORMAT_, by default the one that the contents or the extension show.

        COLMAP's images.txt gets its lenses from a cameras.txt beside it.
        """
        path, text = Path(style=style), pathlib.Path(file).read_bytes()
        cameras = pathlib.Path(file).with_name("cameras.txt")
        format = path_detect(file, text) if format is None else format
        if format == values.FORMAT_COLMAP and cameras.exists():
            path.read_colmap(text, cameras.read_bytes())
        else:
            path.read(format, text)
        return path

    def save(self, file: FileName, format: int | None = None) -> None:
        """Writes the keys in a FORMAT_, by default the extension's. A file keeps no style: for that, resample first."""
        pathlib.Path(file).write_bytes(self.write(path_format(file) if format is None else format).encode())

    def write(self, format: int) -> str:
        """The keys as the contents of a file in a FORMAT_."""
        text = bytearray()
        write = callbacks.callback(self._guard, "roam_write_fn *", text.extend,
                                   lambda piece, length: text.extend(ffi.buffer(piece, length)), [])
        with self._guard:
            status = lib.roam_path_write(self._pointer, format, write, ffi.NULL)
        if status == values.ERROR_STATE:  # a const path cannot hold a message
            raise RoamError("the path has no keys", status)
        if status < 0:
            raise RoamError(f"format {format} is unknown, or cannot hold the path's times or lenses", status)
        return text.decode()

    def keys(self) -> Samples:
        """A copy of the keys, in order of time."""
        with self._guard:
            times = np.empty(lib.roam_path_count(self._pointer))
            views = np.empty((len(times), VIEW_NUMBERS))
            lib.batch_keys(self._pointer, convert.pointer("double[]", times), convert.pointer("roam_view[]", views))
        return Samples(times, views)

    def copy(self) -> Path:
        with self._guard:
            return copy_of(self._pointer, self.style)

    @overload
    def sample(self, seconds: float, style: PathStyle | None = None) -> Keyframe: ...

    @overload
    def sample(self, seconds: convert.Numbers, style: PathStyle | None = None) -> Samples: ...

    @overload
    def sample(self, *, fps: float, style: PathStyle | None = None) -> Samples: ...

    def sample(self, seconds: Any = None, style: PathStyle | None = None, *, fps: Any = None) -> Keyframe | Samples:
        """The camera `seconds` after the first key, at each of an array of such times, or in each frame at `fps`."""
        if (seconds is None) == (fps is None):
            raise TypeError("give either seconds or fps")
        times = np.array(self._frame_times(fps, style) if seconds is None else seconds, np.float64)
        if times.ndim > 1 or not np.isfinite(times).all():
            raise ValueError("seconds must be a finite number, or an array of them with one dimension")
        how = convert.kept("roam_path_style *", values.write_path_style, style or self.style, [])
        views = np.empty((times.size, VIEW_NUMBERS))
        with self._guard:
            if times.ndim == 0:
                return values.read_keyframe(lib.roam_path_sample(self._pointer, how, float(times)))
            lib.batch_sample(self._pointer, how, convert.pointer("double[]", times), len(times),
                             convert.pointer("roam_view[]", views))
        return Samples(times, views)

    def _frame_times(self, fps: float, style: PathStyle | None) -> Array:
        if not (isinstance(fps, Real) and 0 < float(fps) < math.inf):
            raise ValueError(f"fps must be above 0, not {fps!r}")
        last = self.duration(style) * fps * (1 + 1e-12)  # a last frame that rounding puts just past the end counts
        if last >= values.PATH_MOST_KEYS:
            raise ValueError(f"{fps} fps gives more than {values.PATH_MOST_KEYS} frames")
        return np.arange(int(last) + 1 if len(self) else 0, dtype=np.float64) / fps

    def __len__(self) -> int:
        return self.count()

    def __repr__(self) -> str:
        return f"<roam.Path: {len(self)} keys, {self.duration():g} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        own = self.copy()  # which no other thread changes
        keys = own.keys()
        return rebuilt, (keys.times, keys._views, own.style, [own.intrinsics(index) for index in range(len(keys))])

    def _error(self) -> Any:
        return lib.roam_path_error(self._pointer)

    __copy__ = _for_lending = copy


def path_of(times: Array, views: Array, style: PathStyle) -> Path:
    path = Path(style=style)
    path._check(lib.batch_add(path._pointer, convert.pointer("double[]", times), convert.pointer("roam_view[]", views),
                              len(times)))
    return path


def rebuilt(times: Array, views: Array, style: PathStyle, lenses: list[values.Intrinsics]) -> Path:
    """A key was calibrated if its field of view alone does not give its lens."""
    path = path_of(times, views, style)
    for index, lens in enumerate(lenses):
        if path.intrinsics(index) != lens:
            path.add_calibrated(times[index], path.view(index).pose, lens)
    return path


def copy_of(pointer: Any, style: PathStyle) -> Path:
    path = Path(style=style)
    path._check(lib.batch_copy(path._pointer, pointer))
    return path


def copy_of_route(pointer: Any) -> Path:
    return copy_of(pointer, PathStyle(flags=values.PATH_SPLINE))
