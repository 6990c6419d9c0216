"""No misuse crashes the interpreter. scripts/check-python has freed memory overwritten, so a stale pointer shows."""
from __future__ import annotations

import copy
import gc
import inspect
import math
import random
import subprocess
import sys
import warnings
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, get_args

import numpy as np
import pytest
from conftest import HOUSE

import roam

UPRIGHT = (0, 0, 0, 1)


def straight_path() -> roam.Path:
    return roam.Path([(0, ((0, 0, 0), UPRIGHT), 0), (4, ((8, 0, 0), UPRIGHT), 0)])


def test_a_mesh_outlives_its_arrays_and_its_name() -> None:
    vertices, triangles = HOUSE[0].astype(np.float32), HOUSE[1].astype(np.uint32)
    cam = roam.Camera("walk", world=roam.Mesh(vertices, triangles))
    vertices[:], triangles[:] = math.nan, 2 ** 31
    del vertices, triangles
    gc.collect()
    cam.stand((2, 1, 2))
    cam.update(0)
    body = cam.update(2).body
    assert body and body.on_ground


def test_a_loan_ends_only_when_it_is_replaced() -> None:
    cam, mesh = roam.Camera("walk"), roam.Mesh(*HOUSE)
    alive = weakref.ref(mesh)
    cam.set_mover(1, mesh)
    cam.set_mover(2, roam.Mesh())
    with pytest.raises(roam.RoamError):
        cam.set_mover(-1, mesh)
    del mesh
    gc.collect()
    assert alive()
    cam.set_mover(1, None)
    gc.collect()
    assert not alive()


def test_each_rig_keeps_the_path_as_it_was_lent() -> None:
    cam, path = roam.Camera("path"), straight_path()
    cam.lend_path(path)
    path.remove(1)
    cam.switch(0, cam.add("path"))
    cam.lend_path(path)
    del path
    gc.collect()
    cam.switch(0, 1)
    assert cam.update(1).view.pose.position == pytest.approx((2, 0, 0))


def test_views_and_cues_are_kept() -> None:
    cam = roam.Camera("orbit")
    rig = cam.add("views")
    cam.lend_views((roam.Viewpoint(f"at {x}", roam.View(roam.Pose(roam.Vec3(x, 0, 0)))) for x in range(9)), rig)
    cam.cutscene(0, (roam.Cue(rig, 1, 0, f"index={index}") for index in (2, 5)))
    gc.collect()
    first, second = cam.update(0.9).view.pose.position.x, cam.update(1.9).view.pose.position.x
    assert second - first == pytest.approx(3)


@pytest.mark.parametrize("answer, error", [(lambda query: 1 / 0, ZeroDivisionError), (lambda query: 5, TypeError),
                                           (lambda query: sys.exit(), SystemExit)])
def test_a_callbacks_exception_comes_out_of_the_call(answer: Any, error: type[BaseException]) -> None:
    cam = roam.Camera("walk")
    with pytest.raises(error):
        cam.world(answer)
        cam.update(0)
    cam.world(None)
    assert cam.update(1).rig == 1


def test_a_callback_cannot_change_its_camera() -> None:
    cam = roam.Camera("walk")
    with pytest.raises(roam.RoamError, match="a callback cannot"):
        cam.world(lambda query: cam.world(None))
        cam.update(0)


def test_a_callback_may_ask_its_camera() -> None:
    def pick(query: roam.Query) -> roam.Hit:
        ray = cam.pixel_ray(*query.pixel)
        with pytest.raises(roam.RoamError, match="a callback cannot"):
            cam.world_pick(None)
        return roam.Hit(point=roam.Vec3(*np.add(ray.origin, ray.direction)))

    cam = roam.Camera("orbit", viewport=(640, 480), distance=5)
    cam.world_pick(pick)
    eye = cam.update(0).view.pose.position
    cam.button(0, roam.BUTTON_LEFT, True, 100, 100)
    cam.pointer(0.1, 200, 100)
    assert math.dist(cam.update(0.2).pivot, eye) == pytest.approx(1, abs=0.01)


def test_objects_cannot_be_made_twice_or_shared_by_a_copy(house: roam.Mesh) -> None:
    with pytest.raises(roam.RoamError, match="made already"):
        roam.Mesh.__init__(house)
    assert house.cast((2, 1, 1), (1, 0, 0)).distance == 4
    with pytest.raises(roam.RoamError, match="never made"):
        roam.Camera(world=roam.Mesh.__new__(roam.Mesh))
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(roam.Camera())


def test_a_cycle_is_freed_and_cannot_be_used_after() -> None:
    class Program:
        def __init__(self) -> None:
            self.cam = roam.Camera("walk", world=roam.Mesh(*HOUSE))
            self.cam.world_up(lambda position: self.up)
            self.planner = roam.Planner(self.cam)
            self.planner.plan_tour()
            self.planner.plan(2000)

        up = (0, 1, 0)

        def __del__(self) -> None:
            survivors.append(self)

    survivors: list[Program] = []
    Program()
    gc.collect()
    with pytest.raises(roam.RoamError, match="has been freed"):
        survivors[0].planner.plan()


def test_the_interpreter_may_exit_while_a_thread_plans() -> None:
    code = ("import roam, threading\n"
            "cam = roam.Camera('walk', world=roam.Mesh([(0, 0, 0), (0, 0, 9), (9, 0, 0)]))\n"
            "threading.Thread(target=lambda: [roam.tour(cam) for _ in iter(int, 1)], daemon=True).start()\n"
            "roam.tour(cam)")
    subprocess.run([sys.executable, "-c", code], check=True)


def test_threads_may_share_a_camera_and_a_path(house: roam.Mesh) -> None:
    cam, path = roam.Camera("path", world=house), straight_path()

    def work(worker: int) -> None:
        for turn in range(60):
            path.add((5 + worker * 60 + turn, ((turn, 0, 0), UPRIGHT), 0))
            path.sample(fps=5)
            cam.lend_path(path, 1)
            cam.add("orbit")
            cam.update(turn)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(path) == 242 and cam.add("orbit") == 242


def arguments_by_type(cam: roam.Camera, house: roam.Mesh) -> dict[str, list[Any]]:
    """Mostly what a call can use, so that the calls get deep into the library."""
    points = [(2, 0, 2), (9, 1.5, 3), (0, 0, 0), (1e29, 0, 0), (math.nan, 0, 0)]
    poses = [(point, turn) for point in points for turn in (UPRIGHT, (1, 2, 3, 4), (0, 0, 0, 0))]
    hit = roam.Hit(0.5, roam.Vec3(math.inf, 0, 0))
    return {
        "float": [0, 0.1, 1, 1, 2, 30, -1, 1e300, math.inf, math.nan], "bool": [False, True], "time": [0],
        "int": [0, 0, 1, 1, 1, 2, 3, 26, -1, 2 ** 31 - 1, -2 ** 31],
        "RigName": list(get_args(roam.RigName)), "PartName": list(get_args(roam.PartName)),
        "str": ["", "", "distance=2", "fov", "jump", "preset=osg", "w=none", "é" * 300],
        "Content": [b"", cam.snapshot(), straight_path().write(roam.FORMAT_TABLE)], "Vec3Like": points,
        "PoseLike": poses, "QuatLike": [pose[1] for pose in poses], "BoxLike": list(zip(points, points[1:])),
        "ViewLike": [(pose, 1, 50, 0) for pose in poses], "KeyframeLike": [(1, pose, 0) for pose in poses],
        "ArrayLike": [np.eye(4), np.eye(3), np.zeros(3), points], "Mesh": [house, roam.Mesh()],
        "Path": [straight_path(), roam.Path()], "Shot": [cam.update(0), roam.Shot(body=roam.Body())],
        "QueryFn": [lambda query: None, lambda query: hit], "ContactFn": [lambda time, query: roam.Contact(hit)],
        "UpFn": [lambda position: position], "Viewpoint": [[], [roam.Viewpoint("a")]],
        "Cue": [[], [roam.Cue(1, 1, 0.5, "fov=30"), roam.Cue(2, 1)]], "Tremor": [roam.Tremor(1, 2, 0.1, 9)],
    }


def call_at_random(function: Callable[..., Any], known: dict[str, list[Any]], dice: random.Random) -> bool:
    wrong = [None, "a", b"\0", (), (1,), [[]], 2 ** 70, object(), np.zeros((3, 3)), *known["Mesh"], *known["Path"]]
    arguments = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            written = parameter.annotation.removesuffix(" | None").rstrip("]").replace("[", ".").split(".")[-1]
            fitting = known.get(written, wrong) + [None] * ("Optional" in parameter.annotation)
            if parameter.name == "time":
                fitting = [known["time"][0] + dice.random() / 4]
                known["time"] = fitting
            arguments.append(dice.choice(wrong if dice.random() < 0.04 else fitting))
    try:
        if isinstance(result := function(*arguments), bytes):
            known["Content"][1] = result
    except (roam.RoamError, TypeError, ValueError, OverflowError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("seed", range(12))
def test_any_call_with_any_arguments(seed: int, house: roam.Mesh) -> None:
    dice, path = random.Random(seed), straight_path()
    cam = roam.Camera(dice.choice(["orbit", "chase", "walk", "path", "views", "rail"]), world=house)
    known, planner = arguments_by_type(cam, house), roam.Planner(cam)
    slow_or_on_disk = {"plan", "load", "save", "resample", "route", "tour"}
    functions = [getattr(owner, name) for owner in (cam, path, planner, house, roam) for name in dir(owner)
                 if inspect.isroutine(getattr(owner, name)) and name[0] != "_" and name not in slow_or_on_disk]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        successes = sum(call_at_random(dice.choice(functions), known, dice) for _ in range(1500))
    assert successes > 400
    assert planner.plan(100).queries >= 0 and np.isfinite(cam.camera_matrix()).all()
