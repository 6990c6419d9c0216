"""A program as a user of 1.1 would write it from the manual. It checks only what that promises. Never edit it."""
import itertools
import pickle
import tempfile
from pathlib import Path

import numpy as np

import roam

CUBE = np.array(list(itertools.product((0, 1), repeat=3)))
SIDES = np.array([(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
                  (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3)])


def mesh_of(*boxes):
    vertices = np.concatenate([box[:3] + CUBE * np.subtract(box[3:], box[:3]) for box in boxes])
    return roam.Mesh(vertices, np.concatenate([SIDES + 8 * index for index in range(len(boxes))]))


def near(found, wanted, tolerance=1e-6):
    np.testing.assert_allclose(found, wanted, rtol=0, atol=tolerance)


# Two rooms along x, with a door between them from z = 4.5 to 6.
house = mesh_of((0, -1, 0, 12, 0, 6), (0, 3, 0, 12, 4, 6), (-1, 0, 0, 0, 3, 6), (12, 0, 0, 13, 3, 6),
                (0, 0, -1, 12, 3, 0), (0, 0, 6, 12, 3, 7), (6, 0, 0, 6.25, 3, 4.5))


def casts():
    hits = house.cast((2, 1, 1), [(2, 0, 0), (0, 1, 0)], length=3)
    assert hits.found.tolist() == [False, True] and hits.distance[0] == np.inf
    near([hits.point[1], hits.normal[1]], [(2, 3, 1), (0, -1, 0)])
    near(pickle.loads(pickle.dumps(house)).nearest([(2, 0.5, 2)]).distance, [0.5])


def a_camera():
    lines = []
    cam = roam.Camera("orbit", "fov=40", distance=5, viewport=(640, 480), record=lines.append)
    cam.look_at(0, (0, 0, 7), (0, 0, 0))
    near(cam.update(0).view.pose.position, (0, 0, 7))
    near(cam.project((0, 0, 0)), (320, 240))
    near(cam.view_matrix()[:3, 3], (0, 0, -7))
    saved = cam.snapshot()
    cam.wheel(0, 3, 320, 240)
    shot = cam.update(1)
    assert shot.view.distance < 7 and roam.replay("".join(lines))[-1].shot == shot
    cam.rewind(saved)
    near(cam.update(1).view.distance, 7)
    try:
        cam.set(no_such_option=1)
    except roam.RoamError as error:
        assert error.code == roam.ERROR_TEXT
    else:
        raise AssertionError("an unknown option was taken")


def a_character():
    cam = roam.Camera("chase", world=house)
    cam.attach("lock-on")
    cam.set_mover(7, mesh_of((-1, -1, -1, 1, 0, 1)))
    cam.place_mover(0, 7, ((10, 0.1, 1), (0, 0, 0, 1)))
    cam.stand((2, 0, 2))
    cam.switch(0, cam.add("walk", fov=70), seconds=0.5)
    cam.go(0, (10, 0.1, 1))
    for frame in range(300):
        body = cam.update(frame / 10).body
    assert cam.going()[0] == roam.ROUTE_REACHED and body.ground == 7
    near(body.feet, (10, 0.1, 1), 0.3)


def a_callback():
    def cast(query):
        hit = house.cast(query.origin, query.direction, query.length, query.radius)
        return roam.Hit(float(hit.distance), hit.point, hit.normal) if hit.found else None

    cam = roam.Camera("walk", world=cast)
    cam.stand((2, 0.5, 2))
    cam.update(0)
    assert cam.update(2).body.on_ground


def paths(folder):
    eyes = roam.route(house, (2, 0, 1), (10, 0, 1), walk=True, eye_height=1.5).sample(fps=30).positions
    near(eyes[[0, -1]], [(2, 1.5, 1), (10, 1.5, 1)], 0.3)
    assert eyes[:, 2].max() > 4.5

    tour = roam.tour(house, stand=(2, 0, 2), seconds=20)
    frames = tour.sample(fps=10)
    near(frames.opencv_matrices @ frames.opencv_extrinsics, [np.eye(4)] * 201)
    tour.resample(10)
    tour.save(folder / "tour.tum")
    near(roam.Path.load(folder / "tour.tum").keys().matrices[:200], frames.matrices[:200])

    cam = roam.Camera("path")
    cam.lend_path(roam.Path.from_arrays(frames.times, frames.positions, frames.orientations, frames.fovs))
    cam.update(0)
    near(cam.update(5).view.pose.position, frames.positions[50])

    planner = roam.Planner(roam.Camera("walk", world=house))
    planner.plan_tour()
    assert planner.plan(1).status == roam.ROUTE_PLANNING and len(planner.plan().rooms) == 2


casts()
a_camera()
a_character()
a_callback()
with tempfile.TemporaryDirectory() as name:
    paths(Path(name))
