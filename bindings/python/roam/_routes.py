"""Routes and tours."""
from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._calls import PlannerCalls
from ._camera import Camera
from ._handle import RoamError, checked
from ._mesh import Mesh
from ._native import lib
from ._options import Options
from ._path import Path
from ._values import ERROR_NO_EFFECT, ROUTE_PLANNING, ROUTE_REACHED, Route, Vec3Like

if TYPE_CHECKING:
    from typing_extensions import Unpack

QUERIES_AT_A_TIME = 20000  # between which Python can see a Ctrl-C


class Planner(PlannerCalls):
    """Plans in a camera's world, with its up, `unit`, bounds and character. A route's path is a copy, yours to keep."""

    def __init__(self, cam: Camera) -> None:
        with checked(cam, "roam_camera")._guard:
            own: list[Callable[[], object]] = []
            self._adopt(lib.roam_planner_create(cam._pointer), destroy, cam._planners, own, guard=cam._guard)
            self._cam = cam
            own.append(self.__dict__["_memory"][1])
            cam._planners.update(own)

    def _error(self) -> Any:
        return self._cam._error()


def destroy(planner: Any, planners: set[Callable[[], object]], own: list[Callable[[], object]]) -> None:
    lib.roam_planner_destroy(planner)
    planners.difference_update(own)


def planner_in(world: Mesh | Camera, settings: Options) -> Planner:
    if isinstance(world, Mesh):
        return Planner(Camera("walk", world=world, **settings))
    if not isinstance(world, Camera):
        raise TypeError(f"expected a Mesh or a Camera, but got {world!r:.80}")
    if settings:
        raise TypeError(f"a camera has its own options, so set {', '.join(settings)} there")
    return Planner(world)


def finished(planner: Planner) -> Route:
    while (found := planner.plan(QUERIES_AT_A_TIME)).status == ROUTE_PLANNING:
        pass
    return found


def route(world: Mesh | Camera, from_: Vec3Like, to: Vec3Like, *, walk: bool = False,
          **settings: Unpack[Options]) -> Path:
    """A way for the eye or, with `walk`, for the feet. It fails if there is none; a Planner gives the nearest.

    With a mesh, the other keywords are options of the rig `walk`, such as `up`, `unit` and `body_radius`. A camera has
    its own world and options.
    """
    planner = planner_in(world, settings)
    if walk:
        planner.plan_walk(from_, to)
    else:
        planner.plan_flight((from_, (0, 0, 0, 0)), to)
    found = finished(planner)
    if found.status != ROUTE_REACHED or found.path is None:
        nearest = ", ".join(f"{number:g}" for number in found.end)
        raise RoamError(f"there is no way to the goal; the nearest place is ({nearest})", ERROR_NO_EFFECT)
    return found.path


def tour(world: Mesh | Camera, *, stand: Vec3Like | None = None, seconds: float = 0,
         **settings: Unpack[Options]) -> Path:
    """A way through every room that can be reached on foot, or round a model that has none.

    It chooses where to `stand` at the start, and how many `seconds` to take, unless you do. The rest is as for route.
    """
    planner = planner_in(world, settings)
    planner.plan_tour(stand, seconds)
    if (path := finished(planner).path) is None:
        raise RoamError("there is nothing to tour", ERROR_NO_EFFECT)
    return path
