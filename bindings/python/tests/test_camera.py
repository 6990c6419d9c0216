from __future__ import annotations

import math

import numpy as np
import pytest
from conftest import boxes

import roam

UPRIGHT = (0, 0, 0, 1)


def test_options_come_as_keywords_or_text() -> None:
    cam = roam.Camera("orbit", "fov=30", distance=5, up="z", allow_throw=False)
    assert [cam.get_number(name) for name in ("fov", "distance", "allow_throw")] == [30, 5, 0]
    assert cam.local_axes((0, 0, 0)).up == (0, 0, 1)
    cam.set(distance=0.1 + 0.2)
    assert cam.get_number("distance") == 0.1 + 0.2
    cam.attach("confine", confine="eye")
    assert "left-drag" in cam.help() and cam.rig_name() == "orbit" and cam.rig_name(2) is None


def test_a_value_cannot_bring_in_another_option() -> None:
    with pytest.raises(ValueError, match="one word"):
        roam.Camera("orbit", up="z distance=3")  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="option distance takes a number"):
        roam.Camera("orbit", distance=None)  # type: ignore[arg-type]


def test_a_failure_has_roams_message_and_code() -> None:
    with pytest.raises(roam.RoamError, match="distanse") as caught:
        roam.Camera("orbit", distanse=5)  # type: ignore[call-arg]
    assert caught.value.code == roam.ERROR_TEXT
    with pytest.raises(roam.RoamError, match="no rig or part 'orbiter'"):
        roam.Camera("orbiter")  # type: ignore[arg-type]
    with pytest.raises(roam.RoamError, match="^line 3: ") as caught:
        roam.replay("roam-trace 1\nrig orbit\n0 wheel many")
    assert caught.value.line == 3
    with pytest.raises(roam.RoamError, match="'house.obj', which is not in"):
        roam.replay("roam-trace 1\nscene house.obj\nrig orbit")
    with pytest.warns(UserWarning, match="^line 3: "):
        roam.replay("roam-trace 1\nrig walk\n0 projection ortho")


def test_matrices_multiply_columns() -> None:
    cam = roam.Camera("trackball", viewport=(640, 480))
    cam.look_at(0, np.array([[3], [4], [5]]), [0, 1, 0], up=(0.2, 1, 0))
    cam.update(0)
    clip = cam.projection_matrix() @ cam.view_matrix() @ np.array([0.5, 1, 0.25, 1])
    assert cam.project((0.5, 1, 0.25)) == pytest.approx((320 + 320 * clip[0] / clip[3], 240 - 240 * clip[1] / clip[3]))
    assert cam.view_matrix_f().dtype == np.float32
    assert cam.project((6, 7, 10)) is None
    assert cam.camera_matrix()[:3, 3] == pytest.approx([3, 4, 5])

    by_matrix, by_opencv = roam.Camera("trackball"), roam.Camera("trackball")
    by_matrix.set_camera_matrix(0, cam.camera_matrix())
    by_opencv.set_opencv_pose(0, *cam.opencv_pose())
    for other in by_matrix, by_opencv:
        other.update(0)
        np.testing.assert_allclose(other.view_matrix(), cam.view_matrix(), atol=1e-12)


def test_a_python_function_is_a_world() -> None:
    def ground(query: roam.Query) -> roam.Hit | None:
        room, fall = query.origin.y - query.radius, -query.direction.y
        if fall <= 0 or room > fall * query.length:
            return None
        distance = max(room / fall, 0)
        x, _, z = np.add(query.origin, np.multiply(query.direction, distance))
        return roam.Hit(distance, roam.Vec3(x, 0, z), roam.Vec3(0, 1, 0))

    cam = roam.Camera("walk", world=ground)
    cam.stand((0, 2, 0))
    cam.update(0)
    body = cam.update(2).body
    assert body and body.on_ground and body.feet.y == pytest.approx(0, abs=0.02)


def test_a_mover_carries_the_character() -> None:
    cam = roam.Camera("walk")
    cam.set_mover(7, roam.Mesh(*boxes((-2, -1, -2, 2, 0, 2))))
    cam.place_mover(0, 7, ((0, 0, 0), UPRIGHT))
    cam.stand((0, 0, 0))
    for tick in range(121):
        cam.place_mover(tick / 60, 7, ((0, tick / 60, 0), UPRIGHT))
        body = cam.update(tick / 60).body
    assert body and body.ground == 7 and body.feet.y == pytest.approx(2, abs=0.05)
    assert cam.mover_pose(8) is None


def test_a_snapshot_rewinds() -> None:
    cam = roam.Camera("orbit")
    cam.wheel(0, 3, 100, 100)
    snapshot = cam.snapshot()
    view = cam.update(1).view
    cam.wheel(1, 3, 100, 100)
    assert cam.update(2).view != view
    cam.rewind(snapshot)
    assert cam.update(1).view == view
    with pytest.raises(roam.RoamError):
        cam.rewind(snapshot[:-1])


def test_an_engines_world_is_mirrored() -> None:
    cam = roam.Camera("orbit")
    cam.world_from_engine(roam.ENGINE_UNREAL, roam.Mesh(*boxes((1, 2, 3, 2, 3, 4))))
    assert roam.vec_to_engine(roam.ENGINE_UNREAL, cam.update(0).focus) == pytest.approx((1.5, 2.5, 3.5), abs=0.2)
    left, right = cam.views_for_eyes(roam.ENGINE_NONE, stereo=(0.5, 0))
    assert math.dist(left.pose.position, right.pose.position) == pytest.approx(0.5)


def test_a_sketch_is_a_list_of_lines() -> None:
    cam = roam.Camera("orbit")
    assert cam.sketch() == []
    cam.zone(cam.add("orbit"), ((0, 0, 0), (1, 1, 1)))
    cam.update(0)
    assert [(math.dist(line.from_, line.to), line.kind) for line in cam.sketch()] == [(1, roam.SKETCH_ZONE)] * 12


def test_a_head_comes_back_turned() -> None:
    _, head = roam.turn_head(roam.default_head(), ((0, 0, 0), UPRIGHT), (1, 0, 1), 1)
    assert head.yaw == pytest.approx(45)
