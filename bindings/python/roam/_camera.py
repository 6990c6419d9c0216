"""The camera, and replaying traces."""
from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _callbacks as callbacks
from . import _convert as convert
from . import _handle as handle
from . import _values as values
from ._calls import CameraCalls
from ._mesh import Mesh
from ._native import ffi, lib
from ._options import Options, RigName
from ._path import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


def destroy(cam: Any, planners: set[Callable[[], object]]) -> None:
    """The collector takes a cycle apart in any order, and a planner must not outlive its camera."""
    for destroy_planner in list(planners):
        destroy_planner()
    lib.roam_destroy(cam)


class Camera(CameraCalls):
    """Timed input in, camera out.

    It starts with that `rig`, which takes its options as text or as keywords. `world` is a mesh, or a function that
    answers casts. `viewport` is a width and a height in pixels. `record` is given each line of a trace.
    """

    def __init__(self, rig: RigName | None = None, options: str = "", *,
                 world: Mesh | callbacks.QueryFn | None = None, viewport: values.Vec2Like | None = None,
                 record: callbacks.WriteFn | None = None, **settings: Unpack[Options]) -> None:
        planners: set[Callable[[], object]] = set()
        self._adopt(lib.roam_create(ffi.NULL), destroy, planners)
        self._planners = planners
        if record is not None:
            self.record(record)
        if viewport is not None:
            self.viewport(*values.write_vec2(viewport, []))
        if callable(world):
            self.world(world)
        elif world is not None:
            self.world_mesh(world)
        if rig is not None:
            self.add(rig, options, **settings)
        elif options or settings:
            raise TypeError("options need a rig")

    def world_from_engine(self, engine: int, mesh: Mesh | None = None, *, cast: callbacks.QueryFn | None = None,
                          nearest: callbacks.QueryFn | None = None, pick: callbacks.QueryFn | None = None,
                          up: callbacks.UpFn | None = None) -> None:
        """Replaces the world with a mesh, or callbacks, that work wholly in the coordinates of an ENGINE_."""
        world = ffi.new("roam_engine_world *", {"size": ffi.sizeof("roam_engine_world"), "engine": engine})
        keep = [world]
        if mesh is not None:
            world.mesh = handle.lent(mesh, "roam_mesh", keep)
        if up is not None:
            world.up = callbacks.up_fn(self._guard, up, keep)
        for name, ask in (("cast", cast), ("nearest", nearest), ("pick", pick)):
            if ask is not None:
                setattr(world, name, callbacks.query_fn(self._guard, ask, keep))
        with self._guard, self._guard.lending(keep, "roam_world_from_engine"):
            self._check(lib.roam_world_from_engine(self._pointer, world))

    def replay(self, text: convert.Content, *, frame: Callable[[float, values.Shot], object] | None = None,
               line: Callable[[str, str, int], bool] | None = None) -> int:
        """Feeds a trace to this camera, which must be new. Returns how many lines could have no effect.

        `frame` gets the time and the shot of each `frame` line. `line` gets the first word, the rest and the rig of a
        line that the library does not know, and returns whether it dealt with it. Both may use the camera.
        """
        def show(time: float, shot: Any) -> None:
            if frame is not None:
                self._between_steps(frame, time, values.read_shot(shot))

        def offer(word: Any, rest: Any, rig: int, _problem: Any) -> bool:
            return bool(line and self._between_steps(line, convert.read_text(word), convert.read_text(rest), rig))

        host, problem = ffi.new("roam_replay_host *", [ffi.sizeof("roam_replay_host")]), ffi.new("roam_problem *")
        keep: list[Any] = []
        host.frame = callbacks.callback(self._guard, ffi.typeof(host.frame), show, show, keep)
        host.line = callbacks.callback(self._guard, ffi.typeof(host.line), offer, offer, keep, values.ERROR_TEXT)
        trace = convert.content(text)
        with self._guard:
            return handle.check_problem(lib.roam_replay(self._pointer, *trace, host, problem), problem)

    def _between_steps(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._guard.is_busy = False
        try:
            return function(*arguments)
        finally:
            self._guard.is_busy = True

    def _error(self) -> Any:
        return lib.roam_error(self._pointer)


class Frame(NamedTuple):
    time: float
    shot: values.Shot


def replay(text: convert.Content, files: Mapping[str, Mesh | Path] = {}) -> list[Frame]:
    """The frames of a trace. `files` has the meshes and the paths that it names."""
    cam = Camera()
    frames: list[Frame] = []

    def named(name: str) -> Any:
        if name not in files:
            raise handle.RoamError(f"the trace names {name!r}, which is not in `files`", values.ERROR_TEXT)
        return files[name]

    def take(word: str, rest: str, rig: int) -> bool:
        if word == "scene":
            cam.world_mesh(named(rest))
        elif word == "mover":
            number, _, name = rest.replace("\t", " ").partition(" ")
            cam.set_mover(int(number), named(name.strip()))
        elif word == "file":
            cam.lend_path(named(rest), rig)
        return word in ("scene", "mover", "file")

    cam.replay(text, frame=lambda time, shot: frames.append(Frame(time, shot)), line=take)
    return frames
