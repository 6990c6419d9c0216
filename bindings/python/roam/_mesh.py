"""The built-in collider."""
from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert as convert
from ._calls import MeshCalls
from ._handle import RoamError
from ._native import ffi, lib
from ._values import ERROR_VALUE, MASK_ALL, MASK_PICK

# Beyond this many times its size from 0, a model is stored relative to its middle, so that floats keep its detail.
FAR_AWAY = 64


class Hits(NamedTuple):
    """An answer for each query. A miss has an infinite distance, and NaN for its point and its normal."""
    found: NDArray[np.bool_]
    distance: convert.Array
    point: convert.Array
    normal: convert.Array


def whole_numbers(value: ArrayLike, name: str, dtype: Any) -> NDArray[Any]:
    found, most = np.asarray(value), np.iinfo(dtype).max
    if found.size and (found.dtype.kind not in "iu" or found.min() < 0 or found.max() > most):
        fault = "" if found.dtype.kind in "iu" else f", not {found.dtype}"
        raise ValueError(f"{name} must be integers from 0 to {most}{fault}")
    return found.astype(dtype, order="C")


def origin_for(*arrays: convert.Array) -> convert.Array:
    corners = np.array([one for xyz in arrays if len(xyz) for one in (xyz.min(0), xyz.max(0))] or [np.zeros(3)])
    low, high = corners.min(0) / 2, corners.max(0) / 2
    is_far = np.isfinite(corners).all() and np.abs(low + high).max() / 2 / FAR_AWAY > (high - low).max()
    middle: convert.Array = low + high if is_far else np.zeros(3)
    return middle


def destroy(mesh: Any, _borrowed: object) -> None:
    lib.roam_mesh_destroy(mesh)


class Mesh(MeshCalls):
    """Triangles, or a point cloud, for a camera to collide with and pick from. Any number of threads may query it.

    `vertices` and `points` are (n, 3), and `indices` is (m, 3). Without it each three vertices in turn are a triangle,
    and they may be (m, 3, 3). `masks` has, for each triangle, the MASK_ bits of the queries that it answers. The mesh
    keeps copies of them all.
    """

    def __init__(self, vertices: ArrayLike = (), indices: ArrayLike | None = None, *, points: ArrayLike = (),
                 masks: ArrayLike | None = None) -> None:
        given = np.asarray(vertices)
        if indices is None and given.shape[1:] == (3, 3):
            given = given.reshape(-1, 3)
        corners, cloud = convert.rows(given, "vertices", 3), convert.rows(points, "points", 3)
        indices = None if indices is None else whole_numbers(indices, "indices", np.uint32)
        if indices is None and len(corners) % 3:
            raise ValueError(f"without indices, the vertices must come in threes, but there are {len(corners)}")
        if indices is not None and indices.size and indices.shape[1:] != (3,):
            raise ValueError(f"indices must have the shape (n, 3), not {indices.shape}")
        count = (len(corners) if indices is None else indices.size) // 3
        bits = None if masks is None else whole_numbers(masks, "masks", np.uint8)
        if bits is not None and bits.shape != (count,):
            raise ValueError(f"masks must have the shape ({count},), not {bits.shape}")

        origin = origin_for(corners, cloud)
        with np.errstate(over="ignore"):  # the library names the vertex
            stored = [(xyz - origin).astype(np.float32) for xyz in (corners, cloud)]
        arrays: dict[str, Any] = {"vertices": stored[0], "points": stored[1], "indices": indices, "masks": bits}
        data = ffi.new("roam_mesh_data *", {"size": ffi.sizeof("roam_mesh_data"), "vertex_count": len(corners),
                                            "triangle_count": count, "point_count": len(cloud), "origin": [*origin]})
        for name, array in arrays.items():
            if array is not None:
                setattr(data, name, ffi.cast("void *", array.ctypes.data))
        problem = ffi.new("roam_problem *")
        if not (mesh := lib.roam_mesh_create(data, ffi.NULL, problem)):
            raise RoamError(convert.read_text(problem.cause), ERROR_VALUE)
        self._adopt(mesh, destroy, arrays)
        self._arrays, self._origin = arrays, origin

    def cast(self, origins: ArrayLike, directions: ArrayLike, length: ArrayLike = math.inf, radius: ArrayLike = 0,
             mask: int = MASK_ALL) -> Hits:
        """What each ray, or moving sphere, touches first. Directions have any length, and the arguments broadcast."""
        return self._ask("roam_mesh_cast", mask, origins, directions, length, radius, 0)

    def nearest(self, origins: ArrayLike, radius: ArrayLike = math.inf, mask: int = MASK_ALL) -> Hits:
        """The nearest point of any triangle within `radius`. A cloud's points count too if the mask is MASK_PICK."""
        return self._ask("roam_mesh_nearest", mask, origins, (0, 0, 1), 0, radius, 0)

    def pick(self, origins: ArrayLike, directions: ArrayLike, length: ArrayLike = math.inf, radius: ArrayLike = 0,
             spread: ArrayLike = 0, mask: int = MASK_PICK) -> Hits:
        """The first triangle on each ray, or point of the cloud within `radius + spread * distance` of it."""
        return self._ask("roam_mesh_pick", mask, origins, directions, length, radius, spread)

    def _ask(self, call: str, mask: int, origins: ArrayLike, directions: ArrayLike, *sizes: ArrayLike) -> Hits:
        vectors = [np.asarray(one, np.float64) for one in (origins, directions)]
        for name, vector in zip(("origins", "directions"), vectors):
            if vector.shape[-1:] != (3,):
                raise ValueError(f"{name} must have the shape (..., 3), not {vector.shape}")
        shape = np.broadcast_shapes(*(one.shape[:-1] for one in vectors), *map(np.shape, sizes))
        queries, hits = np.empty((*shape, 9)), np.full((*shape, 7), math.nan)
        queries[..., :3], queries[..., 3:6] = vectors
        for column, size in enumerate(sizes, 6):
            queries[..., column] = size
        hits[..., 0] = math.inf
        lib.batch_ask(ffi.addressof(lib, call), self._pointer, convert.pointer("double[]", queries), mask,
                      math.prod(shape), convert.pointer("roam_hit[]", hits))
        return Hits(hits[..., 0] < math.inf, hits[..., 0], hits[..., 1:4], hits[..., 4:])

    def __reduce__(self) -> tuple[Any, ...]:
        vertices, points, indices, masks = self._arrays.values()
        return rebuilt, (vertices + self._origin, indices, points + self._origin, masks)


def rebuilt(vertices: ArrayLike, indices: ArrayLike | None, points: ArrayLike, masks: ArrayLike | None) -> Mesh:
    return Mesh(vertices, indices, points=points, masks=masks)
