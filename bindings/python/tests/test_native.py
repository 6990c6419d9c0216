"""The package gives what the C library gives."""
from __future__ import annotations

import io
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, Native, read_obj

import roam

TRACES = sorted(ROOT.glob("tests/data/reference/*/*.trace"))


def assert_native(frames: list[roam.Frame], table: str) -> None:
    poses = [[time, *shot.view.pose.position, *shot.view.pose.orientation] for time, shot in frames]
    expected = np.loadtxt(io.StringIO(table), delimiter=",", skiprows=1, usecols=range(8), ndmin=2)
    assert len(poses) > 0
    np.testing.assert_allclose(poses, expected, rtol=0, atol=1e-9)


def test_there_are_reference_traces() -> None:
    assert len(TRACES) > 20


@pytest.mark.filterwarnings("ignore:line .* chooses its own view")
@pytest.mark.parametrize("trace", TRACES, ids=[trace.stem for trace in TRACES])
def test_a_trace_gives_the_native_poses(trace: Path, native: Native) -> None:
    text = trace.read_text()
    files = {file.name: read_obj(file) if file.suffix == ".obj" else roam.Path.load(file)
             for file in trace.parent.iterdir() if file.suffix in (".obj", ".path") and file.name in text}
    assert_native(roam.replay(text, files), native("replay", trace))  # type: ignore[arg-type]


def test_what_python_records_replays_natively(house: roam.Mesh, house_file: Path, native: Native) -> None:
    lines: list[str] = []
    cam = roam.Camera(record=lines.append, viewport=(640, 480))
    cam.record_line("scene house.obj")
    cam.world_mesh(house)
    cam.stand((2, 0, 2))
    cam.add("chase", distance=2.5)
    orbit = cam.add("orbit")
    cam.go(0, (10, 0, 1))
    frames = [roam.Frame(tick / 30, cam.update(tick / 30)) for tick in range(300)]
    assert cam.going()[0] == roam.ROUTE_REACHED
    cam.switch(10, orbit, 0.5)
    cam.button(10, roam.BUTTON_LEFT, True, 300, 200)
    cam.pointer(10.2, 400, 240)
    frames += [roam.Frame(tick / 30, cam.update(tick / 30)) for tick in range(310, 340)]

    trace = house_file.with_suffix(".trace")
    trace.write_text("".join(lines))
    assert_native(frames, native("replay", trace))
    assert roam.replay(trace.read_bytes(), {"house.obj": house}) == frames


@pytest.mark.parametrize("walk", [False, True])
def test_a_route_goes_through_the_door(house: roam.Mesh, walk: bool) -> None:
    start, goal = (2, 0 if walk else 1.5, 1), (10, 0 if walk else 1.5, 1)
    eyes = roam.route(house, start, goal, walk=walk).sample(fps=120).positions
    np.testing.assert_allclose(eyes[[0, -1]][:, ::2], [start[::2], goal[::2]], atol=0.02)
    assert 4 < eyes[np.abs(eyes[:, 0] - 6.1).argmin(), 2] < 5
    assert house.nearest(eyes).distance.min() > 0.15


def test_a_tours_keywords_are_the_programs_flags(house: roam.Mesh, house_file: Path, native: Native) -> None:
    table = house_file.with_suffix(".csv")
    native("tour", house_file, "--stand", "2,0,2", "--seconds", "15", "--unit", "0.9", "--set", "eye_height=1.2",
           "-o", table)
    keys = roam.tour(house, stand=(2, 0, 2), seconds=15, unit=0.9, eye_height=1.2).keys()
    np.testing.assert_allclose(keys.matrices, roam.Path.load(table).keys().matrices, atol=1e-9)
    with pytest.raises(TypeError, match="has its own options"):
        roam.tour(roam.Camera(world=house), unit=2)


def test_no_way_is_an_error_but_a_planner_gives_the_nearest(house: roam.Mesh) -> None:
    with pytest.raises(roam.RoamError, match="no way"):
        roam.route(house, (2, 0, 1), (20, 0, 1), walk=True)
    planner = roam.Planner(roam.Camera(world=house))
    planner.plan_walk((2, 0, 1), (20, 0, 1))
    assert planner.plan(1).path is None
    found = planner.plan()
    assert found.status == roam.ROUTE_NO_WAY and 11 < found.end.x < 12


def test_a_tour_sees_both_rooms(house: roam.Mesh) -> None:
    path = roam.tour(house, seconds=20)
    poses = path.sample(fps=30).matrices
    assert poses.shape == (601, 4, 4)
    assert poses[:, 0, 3].min() < 5.5 and poses[:, 0, 3].max() > 6.75

    planner = roam.Planner(roam.Camera(world=house))
    planner.plan_tour(seconds=20)
    found = planner.plan()
    assert len(found.rooms) == 2 and {stop.room for stop in found.stops} == {0, 1}
    planner.plan_flight(((2, 1, 1), (0, 0, 0, 1)), (3, 1, 1))
    assert found.path and found.path.write(roam.FORMAT_TABLE) == path.write(roam.FORMAT_TABLE)
