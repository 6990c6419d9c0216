"""Meshes and paths, and their batches."""
from __future__ import annotations

import copy
import linecache
import math
import pickle
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from conftest import HOUSE, boxes

import roam

FORMATS = {name: getattr(roam, name) for name in dir(roam) if name.startswith("FORMAT_")}


@pytest.fixture
def path() -> roam.Path:
    random = np.random.default_rng(1)
    return roam.Path.from_arrays([2, 0, 1, 3], random.normal(size=(4, 3)), random.normal(size=(4, 4)), fovs=50)


def test_casts_broadcast(house: roam.Mesh) -> None:
    hits = house.cast((2, 1, 1), [[(5, 0, 0), (0, -2, 0)], [(0, 1, 0), (0, 0, 0)]], length=[10, 0.5])
    assert hits.found.tolist() == [[True, False], [True, False]]
    assert hits.distance.tolist() == [[4, math.inf], [2, math.inf]]
    assert hits.point[0, 0].tolist() == [6, 1, 1] and hits.normal[0, 0].tolist() == [-1, 0, 0]
    assert np.isnan(hits.point[0, 1]).all()
    assert house.cast((2, 1, 1), (1, 0, 0), radius=0.5).distance == pytest.approx(3.5)
    assert house.nearest([(2, 1, 0.25), (3, 1.5, 3)], radius=1).distance.tolist() == [0.25, math.inf]
    assert house.cast(np.empty((0, 3)), (1, 0, 0)).point.shape == (0, 3)


@pytest.mark.parametrize("floats, integers", [("f2", "i1"), (">f8", ">u2"), (np.longdouble, "u8")])
def test_any_numbers_in_any_order_make_a_mesh(floats: str, integers: str) -> None:
    vertices, indices = np.asfortranarray(HOUSE[0].astype(floats)), HOUSE[1].astype(integers)[::-1]
    for mesh in roam.Mesh(vertices, indices), roam.Mesh(vertices[indices]):
        assert mesh.cast((2, 1, 1), (1, 0, 0)).distance == 4


def test_clouds_and_masks() -> None:
    mesh = roam.Mesh([(0, 0, 0), (4, 0, 0), (0, 4, 0)], points=[(1, 1.05, 2)], masks=[roam.MASK_BODY])
    assert mesh.cast((1, 1, 5), (0, 0, -1), mask=roam.MASK_BODY).distance == 5
    assert not mesh.cast((1, 1, 5), (0, 0, -1), mask=roam.MASK_EYE).found
    assert mesh.pick((1, 1, 5), (0, 0, -1), radius=0.1).point.tolist() == pytest.approx([1, 1.05, 2])
    assert roam.Mesh().bounds() is None


def test_survey_coordinates_keep_their_detail() -> None:
    far = np.array([500000.123, 80, 4649776.456])
    mesh = roam.Mesh(HOUSE[0] + far, HOUSE[1])
    for one in mesh, pickle.loads(pickle.dumps(mesh)):
        assert one.cast(far + (2, 1, 1), (0, 0, -1)).distance == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("arguments, cause", [
    (([(0, 0, 0)] * 3, [(0, 1, 3)]), "triangle 0 uses vertex 3"),
    (([(0, 0, 0)] * 3, [(0, 1, -1)]), "integers from 0"),
    (([(0, 0, 0)] * 3, [(0, 1, 2 ** 32)]), "integers from 0"),
    (([(0, 0, 0)] * 3, [(0, 1, 1.5)]), "integers from 0"),
    (([(0, 0, 0)] * 4, [(0, 1, 2, 3)] * 3), r"not \(3, 4\)"),
    (([(0, 0)] * 3,), r"not \(3, 2\)"),
    (([(0, 0, 0)] * 4,), "in threes"),
    (([(0, 0, 0), (0, 0, 0), (0, math.nan, 0)],), "vertex 2"),
])
def test_a_bad_mesh_is_refused(arguments: tuple[list[float], ...], cause: str) -> None:
    with pytest.raises((ValueError, roam.RoamError), match=cause):
        roam.Mesh(*arguments)


def test_samples_are_what_a_camera_shows(path: roam.Path) -> None:
    samples = path.sample(fps=10)
    assert samples.times.tolist() == [frame / 10 for frame in range(31)]
    assert path.sample(0.7) == (0.7, (tuple(samples.positions[7]), tuple(samples.orientations[7])), 50)
    cam = roam.Camera("trackball")
    cam.set_pose(0, path.sample(0.7).pose)
    cam.update(0)
    rotation, translation = cam.opencv_pose()
    np.testing.assert_allclose(samples.matrices[7], cam.camera_matrix(), atol=1e-12)
    np.testing.assert_allclose(samples.opencv_extrinsics[7, :3], np.column_stack([rotation, translation]), atol=1e-12)
    np.testing.assert_allclose(samples.opencv_matrices @ samples.opencv_extrinsics, [np.eye(4)] * 31, atol=1e-12)


def test_a_path_has_its_own_style(path: roam.Path) -> None:
    closed = roam.PathStyle(flags=roam.PATH_SPLINE | roam.PATH_CLOSED)
    duration, middle = path.duration(closed), path.sample(0.5, closed)
    assert duration > path.duration() == 3 and middle != path.sample(0.5)
    path.style = closed
    assert (copy.copy(path).duration(), path.sample(0.5)) == (duration, middle)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_written_and_read(path: roam.Path, name: str, tmp_path: Path) -> None:
    file = tmp_path / {"FORMAT_OSG": "a.path", "FORMAT_TABLE": "a.csv"}.get(name, "a.txt")
    path.save(file, FORMATS[name])
    if name in ("FORMAT_GLTF", "FORMAT_COLMAP_CAMERAS"):
        assert file.read_text().strip().endswith("}") or "PINHOLE" in file.read_text()
    else:
        np.testing.assert_allclose(roam.Path.load(file).keys().matrices, path.keys().matrices, atol=1e-12)


def test_a_calibrated_lens_survives_copies_and_colmap(tmp_path: Path) -> None:
    lens, path = roam.Intrinsics(640, 480, 500, 510, 300, 250), roam.Path()
    path.add_calibrated(0, roam.Pose(), lens)
    path.copy_key(1, path, 0)
    path.copy().save(tmp_path / "images.txt", roam.FORMAT_COLMAP)
    path.copy().save(tmp_path / "cameras.txt", roam.FORMAT_COLMAP_CAMERAS)
    assert roam.Path.load(tmp_path / "images.txt").intrinsics(1) == lens


def test_a_pickled_path_keeps_its_style_and_every_kind_of_lens(path: roam.Path) -> None:
    path.style = roam.PathStyle(roam.PATH_SPLINE, ease_in=1)
    path.add_calibrated(-1, roam.Pose(), roam.Intrinsics(640, 480, 500, 510, 300, 250))
    path.add_view(5, roam.View(height=3))
    path.add(roam.Keyframe(6))
    for again in pickle.loads(pickle.dumps(path)), copy.deepcopy(path):
        assert [again.intrinsics(key) for key in range(7)] == [path.intrinsics(key) for key in range(7)]
        for name in "matrices", "fovs", "heights":
            np.testing.assert_allclose(getattr(again.sample(fps=7), name), getattr(path.sample(fps=7), name), atol=1e-9)
    assert repr(path) == "<roam.Path: 7 keys, 7 s>"


def test_a_failed_save_leaves_the_file(tmp_path: Path) -> None:
    (tmp_path / "old.csv").write_text("old")
    with pytest.raises(roam.RoamError, match="no keys"):
        roam.Path().save(tmp_path / "old.csv")
    assert (tmp_path / "old.csv").read_text() == "old"
    with pytest.raises(roam.RoamError, match="names no format"):
        roam.Path().save(tmp_path / "old.doc")


def other_thread_runs_during(c_name: str, work: Callable[[], object]) -> bool:
    """With no switching, the watcher runs only when this thread gives up the GIL. It sees at which line that was."""
    worker, seen, done = threading.get_ident(), set(), threading.Event()

    def watch() -> None:
        while not done.wait(0.0001):
            frame = sys._current_frames()[worker]
            seen.add((frame.f_code.co_filename, frame.f_lineno))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    (watcher := threading.Thread(target=watch)).start()
    try:
        for _ in range(200):
            work()
            if any(c_name in linecache.getline(*place) for place in seen.copy()):
                return True
        return False
    finally:
        done.set()
        watcher.join()
        sys.setswitchinterval(interval)


def test_batches_let_other_threads_run(path: roam.Path) -> None:
    mesh, directions = roam.Mesh(*boxes((-1, -1, -1, 1, 1, 1))), np.random.default_rng(2).normal(size=(50000, 3))
    assert other_thread_runs_during("lib.batch_ask", lambda: mesh.cast((0, 0, 0), directions))
    assert other_thread_runs_during("lib.batch_sample", lambda: path.sample(fps=20000))
