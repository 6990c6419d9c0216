"""roam: the camera for any 3D program.

    mesh = roam.Mesh(vertices, indices)
    cam = roam.Camera("orbit", distance=5, world=mesh)
    poses = roam.tour(mesh).sample(fps=30).matrices

Space is right-handed, and the camera looks down its own -Z with +Y up. Quaternions are x y z w, a matrix multiplies a
column, and times are seconds on any clock.
"""
from . import _calls, _values
from ._callbacks import ContactFn, QueryFn, UpFn, WriteFn
from ._calls import *  # noqa: F401, F403
from ._camera import Camera, Frame, replay
from ._handle import RoamError
from ._mesh import Hits, Mesh
from ._native import lib as _lib
from ._options import Options, PartName, RigName
from ._path import Path, Samples
from ._routes import Planner, route, tour
from ._values import *  # noqa: F401, F403

__version__ = _calls.version()


def default_head() -> _values.Head:
    """A head at rest, with a neck's limits, for turn_head."""
    return _values.read_head(_lib.roam_default_head())


__all__ = ["Camera", "ContactFn", "Frame", "Hits", "Mesh", "Options", "PartName", "Path", "Planner", "QueryFn",
           "RigName", "RoamError", "Samples", "UpFn", "WriteFn", "default_head", "replay", "route", "tour"]
__all__ += _calls.__all__
__all__ += _values.__all__
